"""The wasteland rules, a module for each group in docs/rules/wasteland.md."""
