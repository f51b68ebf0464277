"""Files as users have them, with Greek names, so that any English shown is the program's."""

LINE = "ύψος,τιμή\n1,3\n2,4\n3,8\n4,9\n5,13\n"
AWKWARD = "Πωλήσεις\n\nύψος (μ),ζώνη,μέρα,πλάτος,τιμή\n" + "".join(
    f"{'' if row == 3 else row},{'αβγ'[row % 3] * 3},2024-{row % 12 + 1:02}-{row % 27 + 1:02},"
    f"{-999 if row == 7 else row * 7 % 11},{900 if row == 20 else row**2 + row * 5 % 7}\n"
    for row in range(1, 26)
)
FILES = {
    "γραμμή.csv": LINE,
    "δύσκολο.csv": AWKWARD,
    "τέλειο.csv": "ύψος,τιμή\n2,3\n4,5\n6,7\n",
    "σταθερό.csv": "ύψος,τιμή\n2,3\n2,5\n2,7\n",
    "ένα.csv": "ύψος,τιμή\n2,3\n",
    "κενό.csv": "",
    "χαλασμένο.olslab": "{",
    "χαλασμένο.xlsx": "PK\x03\x04",
}


def write(folder, name):
    (folder / name).write_text(FILES[name], "utf-8")
    return folder / name
