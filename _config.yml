# The title and the author are plain text. Both reach the site, the Word file and the PDF.
title: "Pembelajaran Mesin: dari Persamaan ke Kode"
author: Tim penulis mlbook
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "**.ipynb", _ext, benchmarks, docs, kerja, mlbook, mlbook_projects, scripts, slides, tests]

# The book's address on GitHub. Once it is set, pages get Colab buttons and notebooks install
# mlbook from it. Run `python tasks.py notebooks` after changing it.
repository:
  url: ""
  branch: main

execute:
  execute_notebooks: cache
  timeout: 600
  stderr_output: warn

parse:
  myst_enable_extensions: [colon_fence, dollarmath, deflist, smartquotes]

html:
  # The site's address. Once it is set, notebooks link to its pages. Run `python tasks.py notebooks` after changing it.
  baseurl: ""
  extra_footer: Teks berlisensi CC BY 4.0, kode berlisensi MIT.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false # bookext.print.pdf lays out the parts
  latex_documents:
    targetname: mlbook.tex

sphinx:
  local_extensions:
    bookext.extension: _ext
  recursive_update: true
  config:
    # Jupyter Book's defaults, less those that only add scripts to the page.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_exercise
      - sphinx_external_toc
      - bookext.extension
    language: id
    locale_dirs: [_ext/bookext/site/locale] # Sphinx reads it before it loads any extension
    html_copy_source: false
    html_use_index: false
    exercise_style: solution_follow_exercise
    myst_heading_anchors: 3
    numfig_format: {figure: "Gambar %s", table: "Tabel %s", exercise: "Latihan %s"}
    nb_execution_show_tb: true
    nb_code_prompt_show: Tampilkan kode
    nb_code_prompt_hide: Sembunyikan kode
    nb_ipywidgets_js: {}
    html_theme_options:
      navbar_persistent: [] # or the phone's menu button is dead
      use_download_button: false
      use_fullscreen_button: false
      back_to_top_button: false
      shorten_urls: false # or a GitHub address loses its path, and gains an icon from a font that the site lacks
      footer_content_items: [author.html, extra-footer.html]
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
      search_bar_text: Cari di buku ini
    html_math_renderer: bookext
