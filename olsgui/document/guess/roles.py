"""What a column's name says that it is: a price, a time, an id, an error and so on."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache


class Role(Enum):
    Y = auto()
    X = auto()
    DEMAND = auto()  # explained by a price, so it outranks one
    PRICE = auto()
    ACHIEVED = auto()  # of two prices or scores, the one that came about
    OUTCOME = auto()
    AMOUNT = auto()  # a likely y among many columns, though no reason to swap two
    RATE = auto()  # per square metre, per month; or a logarithm
    SIZE = auto()
    TIME = auto()
    POSITION = auto()  # latitude or longitude
    ID = auto()
    LABEL = auto()  # an id as a rule, but it may be what is measured where there is little else
    UNCERTAINTY = auto()
    ERROR = auto()  # an uncertainty as a rule, but likewise
    UNNAMED = auto()


# Each entry is a word of the name, without accents. `^` and `$` tie it to the name's ends, `*`
# stands for the rest of a compound word, and `_` for a space. Chinese, Japanese and Korean entries
# match anywhere, since those scripts do not part their words.
_WORDS = {
    Role.Y: "^y ^target$ ^response$ ^outcome$ ^dependent 因变量 目的変数",
    Role.X: "^x[0-9]*$ ^predictor$ ^independent 自变量 説明変数",
    Role.DEMAND: """^sales$ ^demand$ ^cons$ ^consumption$ units_sold quantity_sold demanded
        ^absatz$ ^umsatz$ ^nachfrage$ ^ventes$ ^demande$ ^ventas$ ^demanda$ ^vendas$ ^vendite$
        销量 销售额 需求量 売上 販売数 매출""",
    Role.PRICE: """*price* *preis *preise prix precio preco prezzo *prijs *pris cena ceny ^ar$
        vetelar *hinta pret fiyat fiyati harga gia цена стоимость ціна τιμη سعر السعر قیمت מחיר
        कीमत ราคา rent *miete loyer alquiler aluguel affitto huur czynsz kira аренда 总价 總價
        房价 房價 价格 價格 売価 価格 售价 售價 成交价 单价 單價 単価 租金 家賃 賃料 가격 매매가
        거래금액""",
    Role.ACHIEVED: "sale* sold close closing final total kauf* verkauf* vente venta 总价 總價 成交",
    Role.OUTCOME: """sales revenue gross profit commission tip savings spending expenditure
        salary wage wages earnings score scores mark marks gpa yield mpg medv *umsatz gewinn
        gehalt lohn ertrag salaire rendement rdt salario rendimiento ingresos stipendio выручка
        зарплата valeur_fonciere ^close$ 成绩 成績 得分 点数 产量 収量 工资 利润 利益 점수""",
    Role.AMOUNT: """value cost costs amount charges height wert kosten valeur cout valor coste
        valore wartosc ^total$ 金额 金額""",
    Role.RATE: r"""per pro par por al za за ppsf psf psm ^unit_price quadratmeterpreis qm_preis
        (?:price|preis|prix|precio|preco|prezzo|cena|цена)_?(?:m2|м2|qm|mq|sq\w*) log log10 ln
        单价 單價 単価 均价 每 평당""",
    Role.SIZE: """*area size sqft sq_ft sqm square_feet square_footage m2 qm mq *flache *flaeche
        grosse groesse surface superficie metros *oppervlakte boarea *areal powierzchnia metraz
        plocha alapterulet suprafata alan luas budget площадь площа 面积 面積 坪数 면적""",
    Role.TIME: """^time$ ^times$ ^elapsed *elapsed$ ^time_?stamp ^date_?time ^date$
        ^decimal_date$ ^decimal_year$ ^year$ ^years$ ^yr$ ^month$ ^quarter$ ^week$ ^day$ ^days$
        ^hour$ ^hours$ ^minutes?$ ^seconds?$ ^secs?$ ^millis$
        ^time_(?:s|ms|ns|sec|seconds|min|h)$ ^epoch$ ^zeit$ ^datum$ ^jahr$ ^monat$ ^woche$ ^tag$
        ^temps$ ^annee$ ^mois$ ^jour$ ^tiempo$ ^fecha$ ^ano$ ^mes$ ^dia$ ^tempo$ ^anno$ ^tijd$
        ^jaar$ ^czas$ ^rok$ ^время$ ^дата$ ^год$ ^时间$ ^時間$ ^時刻$ ^日期$ ^日付$ ^年$ ^年份$
        ^年度$ ^月$ ^月份$ ^日$ ^시간$ ^연도$""",
    Role.POSITION: """^lat$ ^lon$ ^lng$ ^long$ latitude longitude latitud longitud$ 纬度 经度
        緯度 経度""",
    Role.ID: """id$ ^id ^pid$ ^idx$ uuid guid ^row$ ^row_?(?:names?|number|no)$ mls apn sku isbn
        serial phone telefon identifier identifiant 序号 序號 编号 編號 番号 번호""",
    Role.LABEL: """^n°$ #$ ^index$ ^obs$ ^order$ ^rank$ ^family$ ^subject$ ^participant$ ^trial$
        no$ nr$ zip zip_?code post_?code postal plz code$ ^codigo 邮编 郵便""",
    Role.UNCERTAINTY: r"""sd se sem std stdev stddev sdev stderr sigma σ\w? ± unc uncert*
        deviation ci flag *unsicherheit *abweichung incertitude ecart_type incertidumbre
        desviacion погрешность 不确定 不確か 标准差 標準偏差""",
    Role.ERROR: """[xy]?err error errors accuracy precision *fehler erreur errore erro 误差 誤差
        精度""",
    Role.UNNAMED: "^column_[0-9]+$ ^unnamed ^$",
}
_UNSPACED_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\u0e00-\u0e7f]")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=4096)
def roles_of(symbol: str) -> frozenset[Role]:
    """`symbol` is a column's name without its unit."""
    plain = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", symbol))
    plain = _WORD_START.sub(" ", unicodedata.normalize("NFC", plain)).casefold().replace("ı", "i")
    plain = re.sub(r"([#±])", r" \1 ", plain.replace("/", " per "))
    name = " ".join(re.findall(r"(?:[^\W_]|[#±°\u0900-\u0e7f])+", plain))
    roles = {role for role, pattern in _patterns().items() if pattern.search(name)}
    if re.fullmatch(r"t(?: ?/ ?\w+)?", symbol):  # a capital T is a temperature or a period
        roles = {Role.TIME}
    return frozenset(roles)


@cache
def _patterns() -> dict[Role, re.Pattern[str]]:
    return {
        role: re.compile("|".join(map(_entry, words.split()))) for role, words in _WORDS.items()
    }


def _entry(word: str) -> str:
    if _UNSPACED_SCRIPT.search(word):
        return word
    start = "" if word[0] in "*^" else r"(?<!\S)"
    end = "" if word[-1] in "*$" and not word.endswith(("]*", "w*")) else r"(?!\S)"
    return start + word.removeprefix("*").replace("_", " ").removesuffix("" if end else "*") + end
