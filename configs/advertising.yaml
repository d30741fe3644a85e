title: Advertising and sales
purpose: >-
  Which media go with higher sales, and do they work better together? The table that comes with
  this config (advertising_simulated.csv) is simulated.
data: ../data/advertising_simulated.csv
columns:
  sales: {label: Sales, unit: thousand units}
  TV: {label: TV budget, unit: $k}
  radio: {label: Radio budget, unit: $k}
  newspaper: {label: Newspaper budget, unit: $k}
focus: TV
errors: classical  # as in the textbook
models:
  tv: sales ~ TV
  tv_and_radio: sales ~ TV + radio
  all_media: sales ~ TV + radio + newspaper
  synergy: sales ~ TV * radio
predict:
  - {TV: 100, radio: 20, newspaper: 30}
scenarios:
  more_radio: {radio: radio + 10}
