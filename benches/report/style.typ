// The look of report.pdf, on top of pandoc's template.
#set table(inset: (x: 5pt, y: 2.6pt), stroke: none, fill: (_, y) => if calc.odd(y) { luma(245) })
#show table: set text(size: 8.5pt, hyphenate: false)
#show table: set par(justify: false)
#show table.cell.where(y: 0): strong
#show raw.where(block: true): block.with(fill: luma(245), inset: 6pt, width: 100%)
#show figure.caption: set text(size: 9pt)
#show table: set align(left)
