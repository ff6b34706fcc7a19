format: jb-book
root: chapters/00-selamat-datang
parts:
  - caption: Sebelum mulai
    chapters:
      - file: chapters/cara-memakai
      - file: chapters/00-bekal
  - caption: Kuadrat terkecil
    numbered: true
    chapters:
      - file: chapters/01-belajar-dari-data
      - file: chapters/02-regresi-linear-sederhana
      - file: chapters/03-regresi-berganda
      - file: chapters/04-inferensi-dan-uji-asumsi
      - file: chapters/05-generalisasi-dan-regularisasi
  - caption: Gradient descent
    numbered: true
    chapters:
      - file: chapters/06-gradient-descent
      - file: chapters/07-laju-belajar-dan-penskalaan
      - file: chapters/08-momentum-dan-sgd
  - caption: Support vector machine
    numbered: true
    chapters:
      - file: chapters/09-hyperplane-dan-margin
      - file: chapters/10-margin-lunak
      - file: chapters/11-dual-dan-kkt
      - file: chapters/12-smo
      - file: chapters/13-trik-kernel
      - file: chapters/14-multikelas-dan-evaluasi
  - caption: Proyek dengan data sendiri
    numbered: true
    chapters:
      - file: chapters/15-proyek-regresi
      - file: chapters/16-proyek-klasifikasi
  - caption: Lanjutan
    numbered: true
    chapters:
      - file: chapters/17-regresi-logistik
      - file: chapters/18-melampaui-lembah-tunggal
      - file: chapters/19-support-vector-regression
      - file: chapters/20-proyek-peramalan
  - caption: Arena bermain
    chapters:
      - file: chapters/arena-kuadrat-terkecil
      - file: chapters/arena-gradient-descent
      - file: chapters/arena-svm
  - caption: Untuk dosen
    chapters:
      - file: chapters/rencana-pembelajaran-semester
      - file: chapters/salindia
      - file: chapters/ujian-tengah-semester
      - file: chapters/ujian-akhir-semester
      - file: chapters/kuis-moodle
  - caption: Lampiran
    chapters:
      - file: chapters/notasi
      - file: chapters/glosarium
      - file: chapters/lembar-rumus
      - file: chapters/rujukan-mlbook
      - file: chapters/pesan-kesalahan
      - file: chapters/daftar-pustaka
