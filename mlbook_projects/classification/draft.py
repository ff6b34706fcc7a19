"""Kata-kata laporan klasifikasi, dan urutan tabel serta gambarnya."""

from functools import partial

import numpy as np

from mlbook_projects.accuracy import LEVEL
from mlbook_projects.classification import figures, tables
from mlbook_projects.classification.scores import Rival, Scores, Share
from mlbook_projects.classification.selection import Selection
from mlbook_projects.classification.settings import KERNELS
from mlbook_projects.classification.split import MOST_TEXTS, Split
from mlbook_projects.classification.text import STEPS
from mlbook_projects.formats import exact, listing, number, p_value, percent, spoken
from mlbook_projects.notes import facts
from mlbook_projects.report.blocks import NEXT_PICTURE, NEXT_TABLE, Block, Heading, Picture


def draft(split: Split, chosen: Selection, scores: Scores) -> list[Block]:
    """Draf bab hasil."""
    is_text = split.data.settings.text
    return [
        Heading("Hasil dan Pembahasan"),
        *about_data(split),
        *(about_preparation(split, chosen) if is_text else []),
        *about_selection(split, chosen),
        *about_test(split, scores),
        *(about_words(split, chosen, scores) if is_text else []),
        Heading("Keterbatasan", 2),
        " ".join(limits(split, scores)),
    ]


def about_data(split: Split) -> list[Block]:
    data = split.data
    features = listing(map(spoken, split.X_train), split.X_train.shape[1])
    used = (
        f"Dari {exact(data.rows_read)} baris, {exact(len(data.table))} dipakai untuk memprediksi "
        f"{spoken(data.settings.target)} ({len(split.classes)} kelas) dari {features}."
    )
    return [
        Heading("Data", 2),
        " ".join([used, *facts(data.notes)]),
        f"{division(split)} {NEXT_TABLE} memerinci tiap kelas.",
        tables.class_sizes(split),
    ]


def division(split: Split) -> str:
    """Cara data dibagi."""
    train, test = f"{exact(len(split.y_train))} baris latih", f"{exact(len(split.y_test))} baris uji"
    kinds = {
        "unit": f"dari {spoken(split.data.settings.row_name or '')} yang sama",
        "text": "yang teks bersihnya sama",
        "copy": "yang semua fiturnya sama",
    }
    tied = " atau ".join(kinds[kind] for kind in split.kept_together)
    if split.data.times is not None:
        text = f"Data dibagi menurut waktu menjadi {train} yang lebih lama dan {test} yang lebih baru."
        repeated = len(split.data.table) - len(split.y_train) - len(split.y_test)
        return text + (
            f" Sebanyak {repeated} baris {tied} dengan baris latih tidak diuji." if repeated else ""
        )
    held = round(100 * len(split.y_test) / len(split.data.table))
    text = f"Data dibagi secara acak berstrata menjadi {train} dan {test} ({100 - held}:{held})."
    if tied:
        text += f" Baris {tied} tidak dipisah, juga dalam validasi silang, dan selangnya memperhitungkan itu."
    return text


def about_preparation(split: Split, chosen: Selection) -> list[Block]:
    return [
        Heading("Praproses teks", 2),
        "Tiap teks diubah menjadi huruf kecil, dibersihkan dari tautan, nama akun, bilangan, tanda baca, "
        "emoji, "
        "dan kata satu huruf, lalu dipecah menjadi kata. Empat langkah lanjutan dicoba: normalisasi kata "
        "tidak "
        "baku; penghapusan stopword menurut daftar Sastrawi, kecuali kata ingkar, pertentangan, derajat, dan "
        "penilaian; stemming dengan Sastrawi; serta penambahan pasangan kata (bigram). "
        f"{NEXT_TABLE} memperlihatkan sebuah contoh.",
        tables.before_and_after(split),
        f"{preparation(split, chosen)} {NEXT_TABLE} memuat skornya.",
        tables.trials(chosen),
    ]


def preparation(split: Split, chosen: Selection) -> str:
    rule = (
        "Langkah dicoba berurutan pada data latih, dan dipakai jika menaikkan rata-rata F1 makro validasi "
        "silang."
        if split.data.settings.steps is None
        else "Langkah yang dipakai ditetapkan peneliti; pengaruhnya diukur berurutan dengan validasi silang."
    )
    used = listing(["pembersihan", *(STEPS[step] for step in chosen.steps)])
    text = f"{rule} Model akhir memakai {used}."
    gains = {STEPS[trial.step]: trial.after - trial.before for trial in chosen.trials}
    for verb, sign in [("menaikkan", 1), ("menurunkan", -1)]:
        for name in [name for name, gain in gains.items() if all(sign * gain > 0)]:
            change = number(abs(gains.pop(name).mean()), 3)
            text += f" {name.capitalize()} {verb} skor di semua lipatan, rata-rata {change}."
    if gains:
        text += (
            f" Pengaruh {listing(gains)} belum meyakinkan, sebab skornya tidak naik di semua lipatan dan "
            "tidak pula turun di semua lipatan."
        )
    return text


def about_selection(split: Split, chosen: Selection) -> list[Block]:
    ways = {
        "fitur angka dibakukan": split.data.numeric,
        "kategori dijadikan variabel dummy": split.data.categorical,
        "kata dibobot dengan TF-IDF": split.data.settings.text,
    }
    features = [way for way, present in ways.items() if present]
    text = (
        f"Modelnya SVM dengan bobot kelas seimbang{', satu lawan satu' if len(split.classes) > 2 else ''}. "
        f"Sebagai masukannya, {listing(features)}. Pengolahan ini dipelajari dari baris latih tiap "
        f"lipatan saja. "
        f"Dari {len(chosen.svm.cv_results_['params'])} calon, validasi silang {len(split.folds)} lipatan "
        f"pada data "
        f"latih memilih {choice(chosen)} menurut F1 makro. {sampling(split)}"
    )
    text += closeness(chosen)
    if chosen.bayes is not None:
        text += "Pembandingnya Naive Bayes multinomial pada TF-IDF yang sama, dengan peluang awal seragam. "
        if chosen.bayes.best_score_ > chosen.svm.best_score_:
            text += "Skor validasi Naive Bayes lebih tinggi daripada semua calon SVM. "
    return [
        Heading("Pemilihan model", 2),
        f"{text}{NEXT_TABLE} dan {NEXT_PICTURE} memuat skor validasinya.",
        tables.candidates(chosen),
        Picture(
            "Rata-rata F1 makro validasi silang; yang terpilih dibingkai",
            partial(figures.draw_search, split, chosen),
        ),
    ]


def choice(chosen: Selection) -> str:
    best = chosen.svm.best_params_
    return f"kernel {KERNELS[best['kernel']]} ({tables.parameters(best)})"


def sampling(split: Split) -> str:
    text = (
        f"Untuk menghemat waktu, pada tahap ini tiap lipatan dilatih dengan sampel berstrata sekitar "
        f"{exact(MOST_TEXTS)} baris, sehingga skornya cenderung lebih rendah daripada pada tahap praproses. "
        f"Model akhir dilatih dengan seluruh data latih. "
    )
    return text if split.thinned else ""


def closeness(chosen: Selection) -> str:
    svm, results = chosen.svm, chosen.svm.cv_results_
    near = results["mean_test_score"] >= svm.best_score_ - results["std_test_score"][svm.best_index_]
    others = sorted(set(results["param_kernel"][near]) - {svm.best_params_["kernel"]})
    text = (
        f"Selisih skor validasi dengan kernel {listing(KERNELS[k] for k in others)} tidak melebihi "
        f"simpangan baku "
        "antarlipatan, jadi kernel terpilih belum tentu lebih baik. "
    )
    return text if others else ""


def about_test(split: Split, scores: Scores) -> list[Block]:
    f1, auc = scores.per_class["f1"], number(scores.per_class["auc"].mean(), 3)
    recalls = " ".join(
        f"Recall kelas {k} adalah {with_interval(share)}." for k, share in scores.recall.items()
    )
    if f1.min() < f1.max():
        recalls += (
            f" F1 tertinggi ada pada kelas {f1.idxmax()} ({number(f1.max(), 3)}), dan terendah pada kelas "
            f"{f1.idxmin()} ({number(f1.min(), 3)})."
        )
    area = f"AUC {auc}" if len(f1) == 2 else f"rata-rata AUC {auc} (tiap kelas melawan semua kelas lain)"
    return [
        Heading("Hasil pada data uji", 2),
        f"{verdict(scores)} {NEXT_TABLE} merangkum perbandingan ini.",
        tables.comparison(scores),
        f"{NEXT_TABLE} dan {NEXT_PICTURE} memuat matriks konfusinya. {commonest_mistake(split, scores)}",
        tables.confusion(split, scores),
        Picture("Matriks konfusi pada data uji", partial(figures.draw_confusion, split, scores)),
        f"{NEXT_TABLE} memuat skor tiap kelas. {recalls}",
        tables.per_class(scores),
        f"{NEXT_PICTURE} memperlihatkan kurva ROC, dengan {area}. Urutan yang acak memberi AUC 0,5.",
        Picture("Kurva ROC pada data uji", partial(figures.draw_roc, split, scores)),
    ]


def with_interval(share: Share) -> str:
    count = f"{exact(share.right)} dari {exact(share.total)}"
    return f"{percent(share.value)} ({count}; selang 95%: {percent(share.low)} sampai {percent(share.high)})"


def verdict(scores: Scores) -> str:
    text = (
        f"Pada data uji, akurasinya {with_interval(scores.accuracy)} dan F1 makronya {number(scores.f1, 3)}. "
        "Pembandingnya adalah garis dasar (baseline), yaitu prediksi yang dibuat tanpa melihat fitur. "
    )
    for baseline in scores.baselines:
        way, accuracy = tables.baseline_name(baseline), percent(baseline.accuracy)
        why = "" if baseline.label is None else ", kelas terbanyak di data latih,"
        text += f"{way}{why} memberi akurasi {accuracy} dan F1 makro {number(baseline.f1, 3)}. "
    best = "garis dasar itu" if len(scores.baselines) == 1 else "garis dasar yang terbaik"
    if scores.accuracy.low > scores.baselines[0].accuracy:
        text += f"Seluruh selang akurasi model berada di atas {best}."
    elif scores.accuracy.high < scores.baselines[0].accuracy:
        text += f"Seluruh selang akurasi model justru berada di bawah {best}."
    else:
        text += f"Akurasi model tidak terbukti melampaui {best}."
    return f"{text} {against_bayes(scores.bayes)}" if scores.bayes else text


def against_bayes(bayes: Rival) -> str:
    winner = "SVM" if bayes.only_svm > bayes.only_bayes else "Naive Bayes"
    finding = (
        f"{winner} lebih akurat secara signifikan"
        if bayes.p < LEVEL
        else "selisih akurasinya tidak signifikan"
    )
    test = "uji McNemar eksak" + (" dengan satu suara per kelompok baris" if bayes.grouped else "")
    return (
        f"Naive Bayes memberi akurasi {percent(bayes.accuracy)} dan F1 makro {number(bayes.f1, 3)}. Baris "
        f"yang hanya diprediksi benar oleh SVM berjumlah {exact(bayes.only_svm)}, dan yang hanya oleh Naive "
        f"Bayes {exact(bayes.only_bayes)}. Menurut {test}, {finding} pada taraf 5% ({p_value(bayes.p)})."
    )


def commonest_mistake(split: Split, scores: Scores) -> str:
    wrong = scores.confusion - np.diag(scores.confusion.diagonal())
    kinds = [
        f"{split.classes[i]} yang diprediksi {split.classes[j]}" for i, j in np.argwhere(wrong == wrong.max())
    ]
    each = "masing-masing " if len(kinds) > 1 else ""
    count = f"{each}{exact(wrong.max())} dari {exact(wrong.sum())} kesalahan"
    text = f"Kesalahan terbanyak adalah kelas {listing(kinds, 3)}, {count}."
    return text if wrong.any() else "Tidak ada baris uji yang salah diprediksi."


def about_words(split: Split, chosen: Selection, scores: Scores) -> list[Block]:
    blocks: list[Block] = [
        Heading("Kata penentu dan kesalahan", 2),
        f"{NEXT_TABLE} memuat kata yang bobotnya paling mendukung tiap kelas terhadap semua kelas lain. "
        f"Daftar ini "
        "menggambarkan model, dan bukan daftar kata yang paling sering muncul.",
        tables.words(split, chosen),
    ]
    if (wrong := tables.mistakes(split, scores)).rows:
        blocks += [
            f"{NEXT_TABLE} memuat contoh kesalahan. [Bahas polanya, misalnya sindiran atau label yang "
            f"keliru.]",
            wrong,
        ]
    if sentences := split.data.settings.sentences:
        blocks += [
            f"{NEXT_TABLE} memuat prediksi untuk kalimat baru.",
            tables.predictions(split, chosen, sentences),
        ]
    return blocks


def limits(split: Split, scores: Scores) -> list[str]:
    found = []
    if few := [label for label, share in scores.recall.items() if share.total < 10]:
        found.append(f"Kelas {listing(few)} punya kurang dari 10 baris uji, jadi skornya sangat tidak pasti.")
    if split.data.times is not None:
        found.append(
            "Baris yang berdekatan waktunya tidak saling bebas, jadi selangnya mungkin terlalu sempit."
        )
    if min(scores.accuracy.value, scores.f1) >= 0.99:
        found.append("Skornya nyaris sempurna; pastikan tidak ada fitur yang membocorkan label.")
    if split.data.settings.text and not split.data.settings.raters:
        found.append(
            "Skor ini mengukur kecocokan dengan label di berkas. [Jelaskan asal label itu: penilaian orang, "
            "jumlah bintang, atau kamus sentimen.]"
        )
    return [*found, "Hasil ini hanya berlaku bagi data baru yang serupa dengan data ini."]
