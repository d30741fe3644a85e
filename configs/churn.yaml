# A yes/no response is logistic with no option: reportgen run configs/churn.yaml
title: Who leaves, and what goes with leaving?
purpose: Which subscribers left within a year, and who should be called first. The data is simulated.
data: ../data/churn_simulated.csv
id: customer
focus: contract
columns:
  churn: {label: Churn, reference: "No"}
  contract: {label: Contract, levels: [monthly, one year, two years]}
  tenure: {label: Tenure, unit: months, min: 1}
  bill: {label: Monthly bill, unit: $}
  support_calls: {label: Support calls}
  age: {label: Age, unit: years}
models:
  contract: churn ~ contract
  usage: churn ~ contract + log(tenure) + bill + support_calls
  with_age: churn ~ contract + log(tenure) + bill + support_calls + age
scenarios:
  bills_up_5_percent: {bill: bill * 1.05}
