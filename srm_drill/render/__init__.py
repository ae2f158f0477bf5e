"""Document nodes to Typst, HTML, TeX, SVG and terminal text."""
