"""The classification draft, against scikit-learn's SVC fitted on the training rows alone."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from projects.samples import comments, misspelt, numbers, prices, printed, students
from scipy.stats import binomtest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from mlbook.errors import InputError
from mlbook_projects.classification.scores import wilson

pytestmark = pytest.mark.filterwarnings("error")
PLAIN = {"TEKS": "Isi Komentar", "PRAPROSES": [], "KERNEL": ["linear"]}


def agrees_with_scikit_learn(got, table, labels, parts, kernel):
    train, test = got.split.X_train.index, got.split.X_test.index
    assert not set(train) & set(test)
    svm = SVC(kernel=kernel, class_weight="balanced", C=got.model.best_params_["C"], gamma=0.1)
    reference = make_pipeline(make_column_transformer(*parts), svm)
    scores = cross_val_score(
        reference, table.loc[train], labels[train], cv=got.split.folds, scoring="f1_macro"
    )
    assert got.model.best_score_ == pytest.approx(scores.mean(), abs=0.02)
    truth, predicted = labels[test].to_numpy(dtype=str), got.scores.predicted
    expected = reference.fit(table.loc[train], labels[train]).predict(table.loc[test])
    assert np.sum(expected != predicted) <= 1  # a point on the boundary may fall either way
    classes = sorted(set(truth))
    counts = [[np.sum((truth == a) & (predicted == b)) for b in classes] for a in classes]
    assert got.scores.confusion.tolist() == counts
    right, n = np.sum(truth == predicted), len(test)
    said = numbers("akurasinya #% (# dari #; selang 95%: #% sampai #%) dan F1 makronya #", got.report)
    interval = 100 * np.array(binomtest(right, n).proportion_ci(method="wilson"))
    assert said == printed(
        [100 * right / n, right, n, *interval, f1_score(truth, predicted, average="macro")]
    )
    usual = labels[train].mode()[0]
    assert numbers(
        f"memprediksi {usual}, kelas terbanyak di data latih, memberi akurasi #%", got.report
    ) == printed([100 * np.mean(truth == usual)])


def scaled(columns):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), columns


def tfidf():
    """The invented comments need no cleaning but for their one number."""
    return TfidfVectorizer(token_pattern="[a-z]{2,}"), "Isi Komentar"


def divisions(got, values):
    """The values on each side of the final split and of every fold."""
    train = values[got.split.X_train.index]
    yield train, values[got.split.X_test.index]
    for a, b in got.split.folds:
        yield train.iloc[a], train.iloc[b]


def test_many_classes_rare_ones_and_missing_cells(classify):
    table = students({"tepat waktu": 90, "terlambat": 50, "keluar": 5, "pindah": 2}).assign(Angkatan=2020)
    table.loc[5:60:5, "IPK"] = table.loc[[7, 99], "Jalur"] = table.loc[11, "Status"] = np.nan
    numeric = ["IPK", "Uang Saku"]
    cell = {"ANGKA": ["No", *numeric, "Angkatan"], "KATEGORI": ["Jalur"], "NILAI_C": [1, 10]}
    got = classify(table, "semicolon", TARGET="Status", **cell)
    parts = [scaled(numeric), (OneHotEncoder(handle_unknown="ignore"), ["Jalur"])]
    agrees_with_scikit_learn(got, table, table["Status"], parts, "rbf")
    imputer, scaler = got.model.best_estimator_["preprocessor"].named_transformers_["numeric"]
    train = table.loc[got.split.X_train.index, numeric]
    assert imputer.statistics_ == pytest.approx(train.median().to_numpy())
    assert scaler.mean_ == pytest.approx(train.fillna(train.median()).mean().to_numpy())
    for said in ("147 baris, 144", "No tidak dipakai", "Angkatan tidak", "langka (pindah)", "12 sel kosong"):
        assert said in got.report
    assert "Kelas keluar punya kurang dari 10" in got.report


def test_numeric_labels_and_a_useless_category_claim_nothing(classify):
    table = students({0.0: 24, 1.0: 8})
    table.loc[3, "Status"] = np.nan
    got = classify(table, "r", TARGET="Status", KATEGORI=["Jalur"], NILAI_GAMMA=["scale"])
    assert list(got.split.classes) == ["0", "1"] and "γ = scale" in got.report
    assert (
        "1 baris dibuang karena tidak berlabel" in got.report
        and "berada di bawah garis dasar itu" in got.report
    )


def test_copied_rows_and_codes_for_missing(classify):
    table = students({"A": 40, "B": 40}).assign(Hujan=np.arange(80) * 1.5)
    table.loc[6, "Hujan"] = 8888
    cell = {"ANGKA": ["IPK", "Uang Saku", "Hujan"], "LOG": ["Uang Saku"], "OPSI_BACA": {"missing": [8888]}}
    got = classify(pd.concat([table, table]), TARGET="Status", **cell)
    assert list(got.data.table["Uang Saku"]) == pytest.approx(list(np.log(1 + table["Uang Saku"])))
    assert "80 baris dibuang karena merupakan salinan" in got.report and "1 sel kosong" in got.report


def test_spellings_of_one_label_are_joined(classify):
    table = students({"tepat waktu": 40, "terlambat": 40})
    typed = table.assign(Status=misspelt(table["Status"]), Jalur=misspelt(table["Jalur"]))
    got = classify(typed, TARGET="Status", ANGKA=["IPK"], KATEGORI=["Jalur"])
    columns = ["Status", "Jalur"]
    assert got.data.table[columns].to_numpy().tolist() == table[columns].to_numpy().tolist()
    assert "12 sel diseragamkan ejaannya menjadi terlambat" in got.report


def test_a_dash_among_the_classes_is_asked_about(classify):
    table, cell = students({"ringan": 20, "berat": 20, "-": 20}), {"TARGET": "Status", "ANGKA": ["IPK"]}
    with pytest.raises(InputError, match="GANTI_KELAS"):
        classify(table, **cell)
    assert "60 baris, 60 dipakai" in classify(table, **cell, GANTI_KELAS={"-": "sehat"}).report
    assert "60 baris, 40 dipakai" in classify(table, **cell, GANTI_KELAS={"-": None}).report
    assert list(classify(students({"+": 20, "-": 20}), **cell).split.classes) == ["+", "-"]


def test_thirty_distinct_marks_are_a_feature(classify):
    table = pd.DataFrame({"Nilai": np.arange(61, 91), "Lulus": ["tidak"] * 14 + ["ya"] * 16})
    cell = {"TARGET": "Lulus", "ANGKA": ["Nilai"]}
    assert classify(table.sample(frac=1, random_state=0), **cell).data.numeric == ["Nilai"]
    with pytest.raises(InputError, match=r"hapus dari ANGKA.*PERTAHANKAN = \['Nilai'\]"):
        classify(table, **cell)  # sorted, they cannot be told from a row number
    assert classify(table, **cell, PERTAHANKAN=["Nilai"]).data.numeric == ["Nilai"]


def test_a_model_cannot_score_by_recognising_the_patient(classify):
    rng, patient = np.random.default_rng(0), np.repeat(range(40), 5)
    table = pd.DataFrame(
        rng.normal(size=(40, 4))[patient] + rng.normal(0, 0.02, (200, 4)), columns=list("abcd")
    )
    table = table.assign(Pasien=[f"p{i}" for i in patient], Sakit=np.where(patient % 2, "ya", "tidak"))
    cell = {"TARGET": "Sakit", "ANGKA": list("abcd"), "NILAI_C": [100], "NILAI_GAMMA": [1]}
    assert classify(table, **cell).scores.accuracy.value > 0.95
    got = classify(table, **cell, NAMA_BARIS="Pasien")
    assert all(not set(a) & set(b) for a, b in divisions(got, table["Pasien"]))
    assert "tidak terbukti melampaui" in got.report and "dari Pasien yang sama tidak dipisah" in got.report


def test_the_interval_of_grouped_rows_uses_the_clustered_variance():
    groups = np.repeat(range(20), 5)
    assert wilson(groups < 20, groups)[2:] == pytest.approx(binomtest(20, 20).proportion_ci(method="wilson"))
    right = np.random.default_rng(0).random(100) < np.linspace(0, 1, 20)[groups]
    variance = (
        sm.OLS(1.0 * right, np.ones(100)).fit(cov_type="cluster", cov_kwds={"groups": groups}).bse[0] ** 2
    )
    p, n = right.mean(), right.var() / variance
    for end in wilson(right, groups)[2:]:  # each end solves the score equation
        assert n < 100 and abs(p - end) == pytest.approx(1.959964 * np.sqrt(end * (1 - end) / n))


def test_oversampled_answers_stay_on_one_side(classify):
    answers = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (60, 6)), columns=list("abcdef"))
    answers["Puas"] = ["ya"] * 48 + ["tidak"] * 12
    table = pd.concat([answers, *[answers.tail(12)] * 3])
    got = classify(table, TARGET="Puas", ANGKA=list("abcdef"))
    assert len(got.data.table) == 96
    assert all(not set(a) & set(b) for a, b in divisions(got, pd.Series(table.index)))


def test_retweets_and_relabelled_texts_stay_on_one_side(classify):
    table = comments(60).assign(Bintang=lambda t: np.where(t["Bintang"] > 3, "baik", "buruk"))
    retweets = table.assign(**{"Isi Komentar": "RT @akun: " + table["Isi Komentar"] + " https://t.co/ab"})
    table = pd.concat([table, retweets, table.head(10).assign(Bintang="baik")])
    got = classify(table, TARGET="Bintang", TEKS="Isi Komentar")
    assert all(not set(a) & set(b) for a, b in divisions(got, pd.Series(table.index)))
    assert "yang teks bersihnya sama tidak dipisah" in got.report


def test_a_series_is_tested_on_its_future_against_its_last_class(classify):
    table = prices().assign(Musim=np.where(np.arange(200) // 15 % 2, "hujan", "kering"))
    got = classify(table[::-1], TARGET="Musim", ANGKA=["Harga"], URUT_WAKTU=True, WAKTU="Hari")
    with pytest.raises(InputError, match="URUT_WAKTU = True"):
        classify(table.rename(columns={"Hari": "Date"}), TARGET="Musim", ANGKA=["Harga"])
    day = pd.Series(np.arange(200)[::-1])
    assert all(a.max() < b.min() for a, b in divisions(got, day)) and len(got.split.y_test) == 50
    same = (table["Musim"] == table["Musim"].shift())[150:].mean()
    assert numbers("Mengulang kelas sebelumnya memberi akurasi #%", got.report) == printed([100 * same])
    assert "di bawah garis dasar yang terbaik" in got.report


def test_text_alone_with_merged_classes_and_copies(classify):
    table = comments()
    copies = table.head(20).assign(**{"Isi Komentar": lambda t: t["Isi Komentar"].str.upper() + "!"})
    table = pd.concat([table, copies], ignore_index=True)
    merge = {1: "buruk", 2: "buruk", 3: None, 4: "baik", 5: "baik"}
    got = classify(table, "xlsx", TARGET="Bintang", **PLAIN, GANTI_KELAS=merge)
    assert got.data.table.index.max() < 150 and list(got.split.classes) == ["baik", "buruk"]
    agrees_with_scikit_learn(got, table, table["Bintang"].map(merge), [tfidf()], "linear")
    learnt = got.model.best_estimator_["preprocessor"].named_transformers_["text"]
    assert learnt.idf_ == pytest.approx(tfidf()[0].fit(table["Isi Komentar"][got.split.X_train.index]).idf_)


def test_text_beside_a_number(classify):
    table = comments()
    table.loc[[4, 8], "Isi Komentar"] = ""
    table.loc[[10, 11]] = [["👍", 2, 5], ["🙏🙏", 2, 5]]
    got = classify(table, TARGET="Bintang", **PLAIN, ANGKA=["Hari"])
    agrees_with_scikit_learn(got, table, table["Bintang"].astype(str), [scaled(["Hari"]), tfidf()], "linear")
    assert "2 sel kosong di kolom Isi Komentar" in got.report
    assert len(got.data.table) == 150 and "2 teks tidak memuat kata" in got.report


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ({"TEKS": ["Jalur"]}, "tanpa kurung siku"),
        ({"KATEGORI": ["Status"]}, "satu kali"),
        ({"ANGKA": ["Jalur"]}, "Pindahkan ke KATEGORI"),
        ({"ANGKA": ["No"]}, "Tidak ada fitur.*PERTAHANKAN"),
        ({"TARGET": "Uang Saku"}, "proyek regresi"),
        ({"GANTI_KELAS": {"C": "A"}}, "Kelas di berkas"),
        ({"GANTI_KELAS": {"B": "A"}}, "dua kelas"),
        ({"TEKS": "Kosong"}, "hampir tidak berisi kata"),
        ({"TARGET": "Hampa"}, "tidak berisi label"),
        ({"NILAI_C": [0, 1]}, "bertitik desimal"),
        ({"PORSI_UJI": 20}, "0.2 untuk pembagian 80:20"),
        ({"LABELI": 100}, "hanya untuk teks"),
        ({"PENILAI": ["Status", "Jalur"]}, "bukan TARGET"),
        ({"NAMA_BARIS": "Shift"}, "2 kelompok"),
        ({"URUT_WAKTU": "lama ke baru"}, "Kelas A tidak terwakili di data uji"),
    ],
)
def test_what_cannot_be_done_is_explained(classify, cell, message):
    table = students({"A": 30, "B": 30}).assign(Kosong="?", Hampa=np.nan, Shift=["pagi", "sore"] * 30)
    with pytest.raises(InputError, match=message):
        classify(table, **{"TARGET": "Status", "ANGKA": ["IPK"]} | cell)
