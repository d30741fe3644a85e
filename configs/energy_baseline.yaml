title: How much energy has the refit saved?
purpose: The data is simulated.
data: ../data/meter_simulated.csv
order_by: day
columns:
  energy: {unit: kWh}
  temperature: {unit: °C}
models:
  baseline: energy ~ below(temperature) + building
holdout: {where: "day >= '2026-01-01'"}
