papersize: a4
fontsize: 10pt
margin: {x: 2cm, "y": 2cm}
