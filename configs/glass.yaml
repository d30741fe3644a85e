title: Glass sales
purpose: >-
  Can a glass maker's sales be forecast from building contracts and car production? The figures
  are illustrative: they follow a textbook example, and have not been checked against any
  published table.
data: ../data/glass.csv
id: YEAR
order_by: YEAR
columns:
  SALES: {label: Sales}
  BLDG: {label: Building contracts}
  AUTO: {label: Car production}
  YEAR: {label: Year}
focus: BLDG
models:
  buildings: SALES ~ BLDG
  buildings_and_cars: SALES ~ BLDG + AUTO
checks:
  collinearity: {max_correlation: 0.7}
  linearity:
  normality:
  homoscedasticity:
  independence:
predict:
  - {BLDG: 45, AUTO: 7.5}
