"""The regression draft, against statsmodels' formulas and sums worked out here."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from projects.samples import houses, misspelt, numbers, prices, printed, provinces
from scipy import stats
from sklearn.model_selection import KFold
from statsmodels.stats.diagnostic import acorr_breusch_godfrey
from statsmodels.stats.outliers_influence import variance_inflation_factor

from mlbook.errors import InputError
from mlbook_projects.dates import MONTHS
from mlbook_projects.regression import tables
from mlbook_projects.regression.validation import splits

pytestmark = pytest.mark.filterwarnings("error")
SERIES = {"TARGET": "Harga", "ANGKA": ["Kemarin"], "URUT_WAKTU": True, "WAKTU": "Hari"}
PANEL = {"TARGET": "y", "ANGKA": ["x"], "NAMA_BARIS": "Provinsi"}
INTERVAL = "(selang 95% untuk bedanya: # sampai #)"


def effect(fit, term, step=1):
    return step * np.array([fit.params[term], *fit.conf_int().loc[term]])


def robust(formula, table):
    return smf.ols(formula, table).fit(cov_type="HC3", use_t=True)


def rms(errors):
    return np.sqrt(np.mean(np.square(errors)))


def test_semicolons_missing_cells_and_useless_columns(regress):
    table = houses().assign(Pemilik=[f"orang {i}" for i in range(80)], Lantai=1)
    table.loc[[3, 9], "Luas"] = table.loc[20, "Zona"] = table.loc[30, "Harga"] = np.nan
    table.loc[40, "Zona"] = "pulau"
    kept = table.dropna().drop(40)
    means = [table["Harga"][[3, 9, 20]].mean(), table.dropna()["Harga"].mean()]
    table.loc[50, "Pemilik"] = np.nan  # a blank in a column that is not used costs no row
    got = regress(
        table,
        "semicolon",
        TARGET="Harga",
        ANGKA=["Luas", "Umur", "Lantai"],
        KATEGORI=["Zona", "Pemilik"],
        SATUAN={"Harga": "rupiah", "Luas": "m²", "Umur": "tahun"},
    )
    formula = "Harga ~ Luas + Umur + C(Zona, Treatment('kota'))"
    fit = robust(formula, kept)
    area = f"Luas yang 10 m² lebih tinggi berkaitan dengan Harga yang # rupiah lebih tinggi {INTERVAL}"
    assert numbers(area, got.report) == printed(effect(fit, "Luas", 10))
    zone = f"Zona kota, Harga pada Zona desa ditaksir # rupiah lebih rendah {INTERVAL}"
    assert numbers(zone, got.report) == printed(effect(fit, fit.params.index[1]) * [-1, 1, 1])
    assert numbers("menjelaskan #%", got.report) == printed([100 * fit.rsquared])
    assert numbers("F(4; 70) = #", got.report) == printed([fit.fvalue])
    errors = [
        smf.ols(formula, kept.iloc[a]).fit().predict(kept.iloc[b]) - kept["Harga"].iloc[b]
        for a, b in KFold(10, shuffle=True, random_state=0).split(kept)
    ]
    rmse, low, high = numbers("RMSE # rupiah (selang bootstrap 95%: # sampai #)", got.report)
    assert rmse == pytest.approx(rms(pd.concat(errors))) and low < rmse < high
    dropped = "Pada 3 di antaranya Harga tercatat, rata-rata # rupiah; pada baris yang lengkap, #"
    assert numbers(dropped, got.report) == printed(means)
    for said in ("75 dari 80", "4 dari 80", "Lantai tidak dipakai", "Pemilik tidak dipakai", "Zona: pulau"):
        assert said in got.report
    assert "Model mengalahkan garis dasar" in got.report


def test_assumption_tests_agree_with_their_auxiliary_regressions(regress):
    got = regress(houses(), TARGET="Harga", ANGKA=["Luas", "Umur"])
    table = houses().assign(Harga=lambda t: t["Harga"] / 1e8)
    fit = smf.ols("Harga ~ Luas + Umur", table).fit()
    table = table.assign(r=fit.resid, square=fit.fittedvalues**2)
    koenker = stats.chi2.sf(80 * smf.ols("I(r**2) ~ Luas + Umur", table).fit().rsquared, 2)
    reset = smf.ols("Harga ~ Luas + Umur + square", table).fit().pvalues["square"]
    checks = got.checks
    assert [checks.normality.p, checks.variance.p] == pytest.approx(
        [stats.shapiro(fit.resid).pvalue, koenker]
    )
    assert numbers("RESET (nilai-p = #", got.report) == pytest.approx([reset], abs=5e-4)
    assert list(checks.vif) == pytest.approx([variance_inflation_factor(fit.model.exog, j) for j in (1, 2)])
    moved = smf.ols("Harga ~ Luas + Umur", table.drop(5)).fit().predict(table) - fit.fittedvalues
    assert checks.cook[5] == pytest.approx(np.sum(moved**2) / 3 / fit.scale)


@pytest.mark.parametrize("name", ["Umur", "const", "intersep"])
def test_the_table_and_the_text_quote_the_same_robust_statistics(regress, name):
    got = regress(houses().rename(columns={"Umur": name}), TARGET="Harga", ANGKA=[name])
    fit = robust("Harga ~ Umur", houses())
    expected = np.column_stack([fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()])
    assert got.fit.table.to_numpy() == pytest.approx(expected)
    _, b, stderr, _, t, p = tables.coefficients(got.fit).rows[1]
    shown = [b, stderr, t, p, *tables.intervals(got.fit).rows[1][1:]]
    assert [cell.value for cell in shown] == pytest.approx(expected[1])
    assert all(cell.text in got.report for cell in [b, t, p, *shown[4:]])


def test_spellings_of_one_category_are_joined(regress):
    table = houses()
    got = regress(table.assign(Zona=misspelt(table["Zona"])), TARGET="Harga", KATEGORI=["Zona"])
    assert list(got.fit.table["coef"]) == pytest.approx(
        list(robust("Harga ~ C(Zona, Treatment('kota'))", table).params)
    )
    assert "diseragamkan ejaannya menjadi desa" in got.report
    assert not any("label berbeda" in str(note) for note in got.data.notes)


@pytest.mark.parametrize("label", ["-", "NA"])
def test_a_category_that_looks_blank_keeps_its_rows_until_told_otherwise(regress, label):
    table, cell = houses().replace({"desa": label}), {"TARGET": "Harga", "KATEGORI": ["Zona"]}
    got, means = regress(table, **cell), table.groupby("Zona")["Harga"].mean()
    assert got.fit.table["coef"][f"Zona={label}"] == pytest.approx(means[label] - means["kota"])
    assert "80 dari 80" in got.report and "dihitung sebagai kategori" in got.report
    assert len(regress(table, **cell, OPSI_BACA={"missing": [label]}).fit.y) == (table["Zona"] != label).sum()


def test_a_regency_named_like_its_province_is_no_total(regress):
    names = ["Boalemo", "Pohuwato", "Bone Bolango", "Gorontalo Utara", "Kota Gorontalo", "Buol", "Poso"]
    table = houses(8).assign(Daerah=[*names, "Kabupaten Gorontalo"])
    got = regress(table, TARGET="Harga", ANGKA=["Luas"], NAMA_BARIS="Daerah")
    assert "8 dari 8" in got.report and not any("Gorontalo |" in str(note) for note in got.data.notes)


def test_a_workbook_with_logarithms_and_huge_units(regress):
    rng = np.random.default_rng(2)
    table = pd.DataFrame({"upah": rng.lognormal(14, 1, 300), "miskin": rng.uniform(5, 25, 300)})
    table["PDRB"] = rng.uniform(1e14, 9e14, 300).round()
    table["y"] = table["upah"] ** 0.7 * np.exp(rng.normal(0.3 * table["miskin"] + table["PDRB"] / 1e15))
    cell = {"ANGKA": ["upah", "miskin", "PDRB"], "SATUAN": {"miskin": "%", "PDRB": "rupiah"}}
    got = regress(table, "xlsx", TARGET="y", LOG=["y", "upah"], **cell)
    fit = robust("np.log(y) ~ np.log(upah) + miskin + I(PDRB / 1e14)", table)
    for start, term, step in [
        ("upah yang 1,1 kali lipat", "np.log(upah)", np.log(1.1)),
        ("miskin yang 1 poin persen lebih tinggi", "miskin", 1),
        ("PDRB yang 100.000.000.000.000 rupiah lebih tinggi", fit.params.index[3], 1),
    ]:
        text = f"{start} berkaitan dengan y yang # persen lebih tinggi {INTERVAL}"
        assert numbers(text, got.report) == printed(100 * np.expm1(effect(fit, term, step)))


def test_yesterdays_price_does_not_beat_the_same_as_yesterday(regress):
    table = prices(60)
    got, x, y = regress(table, **SERIES), table["Kemarin"], table["Harga"]
    errors = [np.polyval(np.polyfit(x[:k], y[:k], 1), x[k]) - y[k] for k in range(30, 60)]
    said = numbers("RMSE # satuan, sedangkan memprediksi dengan nilai sebelumnya memberi #", got.report)
    assert said == printed([rms(errors), rms((x - y)[30:])])
    assert "Model mengalahkan" not in got.report and "bootstrap" not in got.report


def test_autocorrelation_is_judged_by_a_test_that_allows_a_lagged_target(regress):
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        reference = acorr_breusch_godfrey(smf.ols("Harga ~ Kemarin", prices(40)).fit(), 1)
    assert regress(prices(40), **SERIES).checks.autocorrelation.p == pytest.approx(reference[3])
    trend = regress(prices(40).assign(t=range(40)), **SERIES | {"ANGKA": ["t"]})
    assert "tidak dapat dipercaya" in trend.report


def test_the_baseline_is_the_mean_where_that_is_better(regress):
    table = prices(40).assign(Harga=np.random.default_rng(1).normal(50, 5, 40).round(4))
    errors = [table["Harga"][:k].mean() - table["Harga"][k] for k in range(20, 40)]
    said = numbers("sedangkan memprediksi dengan rata-rata memberi #", regress(table, **SERIES).report)
    assert said == printed([rms(errors)])


def test_the_baseline_knows_the_targets_of_incomplete_rows(regress):
    table = prices(40)
    got = regress(table.assign(Kemarin=table["Kemarin"].where(table.index != 35)), **SERIES)
    assert got.tested.baselines["last"][36] == table["Harga"][35] - table["Harga"][36]


def test_a_feature_that_already_is_a_forecast_is_the_baseline(regress):
    table = prices().drop(columns="Hari")
    got = regress(table, TARGET="Harga", ANGKA=["Kemarin"])
    said = numbers("sedangkan menyalin Kemarin apa adanya memberi #", got.report)
    assert said == printed([rms(table["Harga"] - table["Kemarin"])])
    assert "Model mengalahkan" not in got.report


def test_a_series_or_a_panel_that_was_not_declared_is_asked_about(regress):
    table, cell = prices().rename(columns={"Hari": "Tanggal"}), {"TARGET": "Harga", "ANGKA": ["Kemarin"]}
    with pytest.raises(InputError, match="URUT_WAKTU = True dan WAKTU = 'Tanggal'"):
        regress(table.sample(frac=1, random_state=0), **cell)
    assert regress(table, **cell, URUT_WAKTU="bukan").data.times is None
    for name in (None, "Tahun"):
        with pytest.raises(InputError, match="NAMA_BARIS = 'Provinsi'"):
            regress(provinces(), TARGET="y", ANGKA=["x"], NAMA_BARIS=name)


@pytest.mark.parametrize("unit", ["Sekolah", "ID Perusahaan", "Puskesmas Induk", "i"])
def test_an_undeclared_panel_by_year_and_month_is_asked_about(regress, unit):
    table = provinces(4, 6).rename(columns={"Provinsi": unit}).drop(columns="Tahun")
    place = table.groupby(unit).cumcount()
    with pytest.raises(InputError, match=f"6 kali menurut Thn dan Bulan.*NAMA_BARIS = '{unit}'"):
        regress(table.assign(Thn=2020 + place // 3, Bulan=1 + place % 3), TARGET="y", ANGKA=["x"])


def test_an_undeclared_series_by_year_and_month_is_asked_about(regress):
    table = prices(120).drop(columns="Hari")
    table = table.assign(Tahun=np.repeat(range(2010, 2020), 12), Bulan=[*range(1, 13)] * 10)
    with pytest.raises(InputError, match=r"URUT_WAKTU = True dan WAKTU = \['Tahun', 'Bulan'\]"):
        regress(table, TARGET="Harga", ANGKA=["Kemarin"])


@pytest.mark.parametrize(
    "when",
    [
        {"Tanggal Transaksi": prices(60)["Hari"]},
        {"Dicatat": pd.date_range("2020-01-01", periods=60).strftime("%d-%b-%Y")},
        {"obs": [f"{2000 + i // 4}Q{1 + i % 4}" for i in range(60)]},
        {"TA": range(1961, 2021)},
        {"Minggu ke-": range(1, 61)},
        {"TA": np.repeat(range(2010, 2015), 12), "Masa": [words.split()[0] for words in MONTHS] * 5},
    ],
    ids=lambda when: " ".join(when),
)
def test_a_series_is_known_by_its_contents_and_the_advice_settles_it(regress, when):
    table, cell = prices(60).drop(columns="Hari").assign(**when), {"TARGET": "Harga", "ANGKA": ["Kemarin"]}
    table, time = table.sample(frac=1, random_state=0), list(when) if len(when) > 1 else next(iter(when))
    with pytest.raises(InputError, match=re.escape(f"URUT_WAKTU = True dan WAKTU = {time!r}")):
        regress(table, **cell)
    assert list(regress(table, **cell, URUT_WAKTU=True, WAKTU=time).data.y) == list(prices(60)["Harga"])


def test_a_series_with_several_rows_a_day_is_asked_about(regress):
    table, cell = prices(120), {"TARGET": "Harga", "ANGKA": ["Kemarin"]}
    table["Tanggal Transaksi"] = table.pop("Hari")[:30].repeat(4).to_numpy()
    with pytest.raises(InputError, match="'Tanggal Transaksi'.*URUT_WAKTU = .lama ke baru"):
        regress(table, **cell)
    assert "last" in regress(table, **cell, URUT_WAKTU="lama ke baru").tested.baselines


def test_birth_dates_in_a_file_sorted_by_its_target_ask_nothing(regress):
    table = houses().assign(Lahir=prices(80)["Hari"], Angkatan=[*range(2000, 2020)] * 4).sort_values("Harga")
    assert "80 dari 80" in regress(table, TARGET="Harga", ANGKA=["Luas"]).report


def test_hours_of_study_are_no_time_axis(regress):
    table = pd.DataFrame({"Jam Belajar": range(1, 16), "Nilai": 50 + 3 * np.arange(15) + np.arange(15) % 2})
    assert "15 dari 15" in regress(table, TARGET="Nilai", ANGKA=["Jam Belajar"]).report


def test_one_mistyped_date_does_not_hide_a_series(regress):
    with pytest.raises(InputError, match="WAKTU = 'Hari'"):
        regress(prices(60).replace("14/01/2023", "14/01/20233"), TARGET="Harga", ANGKA=["Kemarin"])


def test_a_panel_is_known_by_its_contents_and_either_answer_settles_it(regress):
    table, cell = (
        provinces(8, 6).rename(columns={"Provinsi": "BPR", "Tahun": "TA"}),
        PANEL | {"NAMA_BARIS": None},
    )
    table.insert(0, "No", table.groupby("TA").cumcount())
    table = pd.concat([table, table.tail(1)])  # one row typed twice
    with pytest.raises(InputError, match="8 BPR.*6 kali menurut TA.*NAMA_BARIS = 'BPR'.*PANEL = False"):
        regress(table, **cell)
    assert regress(table, **cell | {"NAMA_BARIS": "BPR"}).data.units.nunique() == 8
    assert "HC3" in regress(table, **cell, PANEL=False).report


@pytest.mark.parametrize("shared", [2, 70])
def test_namesakes_do_not_make_a_survey_a_panel(regress, shared):
    table = houses().assign(Nama=["Siti"] * shared + [f"Orang {i}" for i in range(80 - shared)])
    cell = {"TARGET": "Harga", "ANGKA": ["Luas"], "NAMA_BARIS": "Nama"}
    with pytest.raises(InputError, match="berulang: Siti.*PANEL = False.*PANEL = True"):
        regress(table, **cell)
    got = regress(table, **cell, PANEL=False)
    assert list(got.fit.table["stderr"]) == pytest.approx(list(robust("Harga ~ Luas", table).bse))
    assert "panel" not in got.report
    assert regress(table, **cell, PANEL=True).data.units.nunique() == 81 - shared


def test_namesakes_do_not_cancel_the_order_of_a_classification(classify):
    table = prices(80).assign(
        Naik=lambda t: t["Harga"] > t["Kemarin"], Nama=[f"Orang {i % 79}" for i in range(80)]
    )
    cell = {"TARGET": "Naik", "ANGKA": ["Kemarin"], "NAMA_BARIS": "Nama", "URUT_WAKTU": "lama ke baru"}
    got = classify(table.drop(columns="Hari"), **cell)
    assert list(got.split.X_test.index) == list(
        range(60, 79)
    )  # the last row's writer is in the training rows
    assert got.report.index("garis dasar (baseline), yaitu") < got.report.index("garis dasar yang terbaik")


def test_a_year_written_once_does_not_leave_only_the_januaries(regress):
    table = prices(120).assign(Bulan=[*range(1, 13)] * 10)
    table["Tahun"] = [None if i % 12 else str(2010 + i // 12) for i in range(120)]
    with pytest.raises(InputError, match="tulis di tiap barisnya"):
        regress(table, TARGET="Harga", ANGKA=["Kemarin"], URUT_WAKTU=True, WAKTU=["Tahun", "Bulan"])


def test_a_survey_with_dates_and_towns_is_neither(regress):
    table = houses().assign(Tanggal=prices(80)["Hari"], Tahun=[2023, 2024] * 40, Kota=houses()["Zona"])
    assert "80 dari 80" in regress(table, TARGET="Harga", ANGKA=["Luas"]).report


@pytest.mark.parametrize(
    ("rename", "cell"),
    [
        ({}, {}),
        ({}, {"WAKTU": None, "NAMA_BARIS": "Hari"}),
        ({"Hari": "Tanggal"}, {"WAKTU": None}),
        ({}, {"WAKTU": None, "URUT_WAKTU": "baru ke lama"}),
        ({}, {"WAKTU": ["Thn", "Bln", "Tgl"], "NAMA_BARIS": "Bln"}),
    ],
)
def test_a_newest_first_file_gives_the_same_result(regress, rename, cell):
    table = prices(40).assign(Thn=2023, Bln=["Januari"] * 31 + ["Februari"] * 9, Tgl=np.r_[1:32, 1:10])
    x, y = table["Kemarin"], table["Harga"]
    got = regress(table[::-1].rename(columns=rename), **SERIES | cell)
    errors = [np.polyval(np.polyfit(x[:k], y[:k], 1), x[k]) - y[k] for k in range(20, 40)]
    assert list(got.tested.errors) == pytest.approx(errors, abs=0.01) and got.data.units is None


@pytest.mark.parametrize(
    ("change", "cell", "message"),
    [
        (lambda t: t, {"WAKTU": None}, "WAKTU = .*baru ke lama"),
        (lambda t: t.assign(No=range(1, 41)), {"WAKTU": None, "NAMA_BARIS": "No"}, "WAKTU = "),
        (lambda t: t.head(12), {}, "SUSUNAN_TANGGAL"),
        (lambda t: t.replace("14/01/2023", "13/01/2023"), {}, "'13/01/2023' muncul lebih dari sekali"),
        (lambda t: t.assign(Kemarin=t["Harga"].shift(-1)), {}, "dari waktu sesudahnya"),
    ],
)
def test_a_series_whose_order_is_in_doubt_is_refused(regress, change, cell, message):
    with pytest.raises(InputError, match=message):
        regress(change(prices(40)), **SERIES | cell)


@pytest.mark.parametrize("cell", [{}, {"URUT_WAKTU": True, "WAKTU": "Tahun"}])
def test_a_panel_is_clustered_and_split_by_unit(regress, cell):
    table = provinces()
    got = regress(table.assign(Provinsi=misspelt(table["Provinsi"])), **PANEL | cell)
    X, y = np.c_[np.ones(352), table["x"]], table["y"].to_numpy()
    bread = np.linalg.inv(X.T @ X)
    beta = bread @ X.T @ y
    sums = (X * (y - X @ beta)[:, None]).reshape(32, 11, 2).sum(axis=1)
    stderr = np.sqrt(np.diag(32 / 31 * 351 / 350 * bread @ sums.T @ sums @ bread))
    p = 2 * stats.t.sf(abs(beta / stderr), 31)
    assert got.fit.table[["stderr", "p"]].to_numpy() == pytest.approx(np.c_[stderr, p])
    assert got.fit.f_test[1:] == pytest.approx((1, 31, p[1]))
    assert robust("y ~ x", table).pvalues["x"] < 0.01 and p[1] > 0.1
    for train, test in splits(got.data):
        assert not set(table["Provinsi"][train]) & set(table["Provinsi"][test])
    for said in ("panel: 32 Provinsi", "terklaster menurut Provinsi", "di lipatan yang sama", "belum pasti"):
        assert said in got.report
    assert "HC3" not in got.report


def test_dummies_for_single_units_get_no_clustered_p_value(regress):
    table = provinces(8, 6)
    got = regress(table, **PANEL, KATEGORI=["Provinsi"])
    groups = {"groups": pd.factorize(table["Provinsi"])[0]}
    fit = smf.ols("y ~ x + Provinsi", table).fit(cov_type="cluster", cov_kwds=groups, use_t=True)
    assert got.fit.table["p"].dropna().to_dict() == pytest.approx({"x": fit.pvalues["x"]})
    assert "tidak diuji" in got.report and "Unitnya kurang dari 30" in got.report


def test_unit_names_written_once_for_each_block_are_asked_about(regress):
    table = provinces(8, 6)
    table["Provinsi"] = table["Provinsi"].mask(table["Provinsi"].duplicated())
    with pytest.raises(InputError, match="di tiap barisnya"):
        regress(table, **PANEL)


def test_a_few_rows_of_noise_claim_nothing(regress):
    table = pd.DataFrame({"nilai": [70, 80, 75, 72, 79, 74, 77, 73], "kelas": list("AABBAABB")})
    report = regress(table, TARGET="nilai", KATEGORI=["kelas"]).report
    for said in ("arahnya belum pasti", "tidak mengalahkan", "Hanya ada 8 baris", "Kategori A dan B"):
        assert said in report


def test_a_curve_an_outlier_and_a_row_number_are_reported(regress):
    x = np.random.default_rng(3).uniform(0, 10, 40).round(2)
    x[7] = 30
    table = pd.DataFrame({"No": range(40), "x": x, "y": x**2, "Desa": [f"Desa {i}" for i in range(40)]})
    report = regress(table.round(2), TARGET="y", ANGKA=["x", "No"], NAMA_BARIS="Desa").report
    for said in ("melengkung", "bergantung pada Desa 7", "No tidak dipakai"):
        assert said in report


@pytest.mark.parametrize(
    ("rows", "cell", "message"),
    [
        (80, {"ANGKA": ["Lebar"]}, "tidak ditemukan"),
        (80, {"ANGKA": ["Zona"]}, "Pindahkan ke KATEGORI"),
        (80, {"TARGET": "Zona"}, "proyek klasifikasi"),
        (80, {"ANGKA": ["Umur"], "LOG": ["Umur"]}, "bernilai 0 pada data ke-"),
        (80, {"ANGKA": ["Luas", "Ganda"]}, "kolinear"),
        (80, {"TARGET": "Ganda"}, "dapat dihitung tepat"),
        (80, {"TARGET": "Kosong"}, "'Kosong' kosong. Periksa"),
        (80, {"ANGKA": ["Kosong"]}, "Tidak ada fitur.*isinya kosong"),
        (5, {}, "Hanya 5 baris"),
    ],
)
def test_what_cannot_be_done_is_explained(regress, rows, cell, message):
    table = houses(rows).assign(Ganda=lambda t: 2 * t["Luas"], Kosong=np.nan)
    with pytest.raises(InputError, match=message):
        regress(table, **{"TARGET": "Harga", "ANGKA": ["Luas"]} | cell)
