"""The ideas of economics that a campaign can show, each with the rule that finds it."""

IDEAS = [".prices:IDEAS", ".incomes:IDEAS", ".credit:IDEAS", ".society:IDEAS"]
