"""The stages of experiments/dvc.yaml. They run in the folder experiments/."""
