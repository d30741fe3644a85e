# A monthly job: reportgen run configs/stores.yaml --param month=2026-11-01
title: Store sales up to {month}
purpose: How each store's sales go with price and promotion. The data is simulated.
params:
  month: 2026-12-01
data: ../data/store_sales_simulated.csv
where: month <= :month
by: store
id: month
order_by: month
columns:
  store: {label: Store}
  month: {label: Month}
  sales: {label: Sales, unit: $k, min: 0}
  price: {label: Price, unit: $, min: 1, max: 50}
  promotion: {label: Promotion, unit: $k, min: 0}
  season: {label: Season, levels: [normal, peak]}
focus: price
scenarios:
  dearer: {price: price * 1.05}
models:
  price: sales ~ price + season
  price_and_promotion: sales ~ price + promotion + season
expect: {min_rows: 18, max_excluded: 0.1}
history: ../reports/history
fail_on: [linearity, drift]
report:
  sign_off: [Analyst, Finance]
# To send it, set the two variables and remove the marks:
# email:
#   to: [finance@example.com]
#   from: reports@example.com
#   host: smtp.example.com
#   user: ${SMTP_USER}
#   password: ${SMTP_PASSWORD}
