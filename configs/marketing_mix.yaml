title: What does each advertising channel bring?
purpose: The data is simulated.
data: ../data/campaigns_simulated.csv
order_by: week
focus: [tv, search, print]
columns:
  sales: {unit: $k}
  tv: {label: TV, unit: $k}
  search: {unit: $k}
  print: {unit: $k}
models:
  mix: sales ~ adstock(tv) + search + print + fourier(week, 365.25, 1)
scenarios:
  no_tv: {tv: 0}
  no_print: {print: 0}
