title: How many orders will next quarter bring?
purpose: The data is simulated.
data: ../data/orders_simulated.csv
order_by: date
models:
  steady: orders ~ date + month(date)
  growing: log(orders) ~ date + month(date)
holdout: {last: 12}
predict:
  - {date: 2027-01-01}
  - {date: 2027-02-01}
  - {date: 2027-03-01}
