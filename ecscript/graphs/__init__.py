"""The only code that imports LangGraph: a graph a role, and the graphs composed of them."""
