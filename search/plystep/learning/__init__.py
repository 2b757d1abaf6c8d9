"""Value iteration, temporal-difference learning and Q-learning."""
