"""Textbook data: two small sets inline, and any other from R where it is installed."""

import csv
import shutil
import subprocess

import pytest

from tests.samples import typed

# R's mtcars: Motor Trend, 1974, by way of Henderson and Velleman (1981).
MTCARS = {
    "mpg": """
    21 21 22.8 21.4 18.7 18.1 14.3 24.4 22.8 19.2 17.8 16.4 17.3 15.2 10.4 10.4 14.7 32.4 30.4
    33.9 21.5 15.5 15.2 13.3 19.2 27.3 26 30.4 15.8 19.7 15 21.4
    """,
    "hp": """
    110 110 93 110 175 105 245 62 95 123 123 180 180 180 205 215 230 66 52 65 97 150 150 245 175
    66 91 113 264 175 335 109
    """,
    "wt": """
    2.62 2.875 2.32 3.215 3.44 3.46 3.57 3.19 3.15 3.44 3.44 4.07 3.73 3.78 5.25 5.424 5.345 2.2
    1.615 1.835 2.465 3.52 3.435 3.84 3.845 1.935 2.14 1.513 3.17 2.77 3.57 2.78
    """,
}
# MASS::Animals: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection.
ANIMALS = {
    "body": """
    1.35 465 36.33 27.66 1.04 11700 2547 187.1 521 10 3.3 529 207 62 6654 9400 6.8 35 0.12 0.023
    2.5 55.5 100 52.16 0.28 87000 0.122 192
    """,
    "brain": """
    8.1 423 119.5 115 5.5 50 4603 419 655 115 25.6 680 406 1320 5712 70 179 56 1 0.4 12.1 175
    157 440 1.9 154.5 3 180
    """,
}


def inline(data, *names, **choice):
    """The last name is y."""
    return typed({name: data[name].split() for name in names}, **choice)


def from_r(frame, *names):
    if not shutil.which("Rscript"):
        pytest.skip("needs R")
    script = f"write.csv({frame})"
    run = subprocess.run(["Rscript", "-e", script], capture_output=True, text=True, check=False)
    if "there is no package" in run.stderr:
        pytest.skip("needs R's MASS")
    rows = list(csv.DictReader(run.stdout.splitlines()))
    return typed({name: [row[name] for row in rows] for name in names})
