"""The app: gesture → Scene → svm_core → Solution → Picture → browser."""
