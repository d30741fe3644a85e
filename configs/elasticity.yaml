title: What does a higher price cost us in cups?
purpose: The data is simulated.
data: ../data/coffee_simulated.csv
order_by: week
panel: shop
focus: price
columns:
  price: {unit: $}
models:
  within: log(cups) ~ log(price) | shop + week
scenarios:
  prices_up_5_percent: {price: price * 1.05}
