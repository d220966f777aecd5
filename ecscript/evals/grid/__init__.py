"""The paper's experiment: methods, by premises, by models."""
