"""`python -m gyrefft script.py` runs a script with NumPy's and SciPy's transforms on Gyre."""

from ._runner import main

if __name__ == "__main__":
    main()
