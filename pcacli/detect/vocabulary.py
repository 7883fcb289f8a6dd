"""The words by which a column's name or a row's label shows what it is."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

_MAX_WORDS, _MAX_CHINESE_CHARACTERS = 4, 12  # A longer name is a question, and may end in any word.
_MAX_LABEL_LENGTH = 60
_SIMPLIFIED = str.maketrans("編號碼學類別組區時間級種業證總", "编号码学类别组区时间级种业证总")
_AMOUNT_WORDS = {"per", "of", "to", "n", "total", "mean"}
_QUESTION_WRAPPING = re.compile(r"(?i)^q?\d+[、.:_ ]+|(?:请问|请选择)?[您你]的|是?[?:]? *$")
_WORD = re.compile(r"[a-zà-ÿ]+|[^\W\d_a-z]+|\d+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


class Vocabulary(NamedTuple):
    """Latin words, and Chinese words, which are not set apart by spaces."""

    latin: frozenset[str]
    chinese: tuple[str, ...]

    def has(self, word: str) -> bool:
        return word in self.latin or word in self.chinese


def _vocabulary(latin: str, chinese: str = "") -> Vocabulary:
    return Vocabulary(frozenset(latin.split()), tuple(chinese.split()))


class Name:
    """A column's name as words: `PatientNo` is patient and no, and `3、您的性别（1=男）` is 性别."""

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFKC", text).strip()
        bare, _, aside = self.text.partition("(")
        self.has_unit = "/" in bare or "%" in bare or (bool(bare and aside) and "=" not in aside)
        bare = bare or self.text
        if not bare.isascii():
            bare = _QUESTION_WRAPPING.sub("", bare.translate(_SIMPLIFIED))
        self.words: list[str] = _WORD.findall(_CAMEL_HUMP.sub(" ", bare).casefold())
        self.joined = "".join(self.words)
        is_short = len(self.words) <= _MAX_WORDS and (bare.isascii() or len(self.joined) <= _MAX_CHINESE_CHARACTERS)
        self._has_head_word = bool(self.words) and is_short and _AMOUNT_WORDS.isdisjoint(self.words)

    def is_one_of(self, vocabulary: Vocabulary) -> bool:
        return vocabulary.has(self.joined)

    def ends_in(self, vocabulary: Vocabulary) -> bool:
        """Match `Blood type` and `产品类别`, but not `Rain per year` or `Number of species`."""
        if self.joined in vocabulary.latin:
            return True
        return self._has_head_word and (self.words[-1] in vocabulary.latin or self.joined.endswith(vocabulary.chinese))

    def mentions(self, vocabulary: Vocabulary) -> bool:
        return not vocabulary.latin.isdisjoint(self.words) or any(word in self.joined for word in vocabulary.chinese)

    def starts_with(self, vocabulary: Vocabulary) -> bool:
        return len(self.words) > 1 and vocabulary.has(self.words[0])

    @property
    def names_a_class(self) -> bool:
        """Match `group`, `Blood type` and `Type of glass`."""
        is_kind_of = self.words[1:2] == ["of"] and self.starts_with(CLASSES)
        return is_kind_of or self.ends_in(CLASSES) or self.is_one_of(BARE_CLASSES)

    def is_compound(self, first: Vocabulary, last: Vocabulary) -> bool:
        """Match `Fiscal year`, and `USERID` although nothing shows where its words part."""
        endings = (ending for ending in (*last.latin, *last.chinese) if self.joined.endswith(ending))
        return any(first.has(self.joined.removesuffix(ending)) for ending in endings)


# Identifiers. The first three sets have no other meaning, but a "number" may be a count.
SERIALS = _vocabulary("serial slno srno serialno serialnumber rownames rowname rowid", "序号 序列号")
CODES = _vocabulary(
    "id code cód código codigo zip zipcode postcode fips stkcd uuid isbn gvkey permno cusip barcode geoid identifier "
    "identifiant seqn mrn",
    "编号 代码 编码 号码 代号 学号 学生号 工号 考号 证号 邮编 区号 区划码 卡号 账号 单号 "
    "样本号 样品号 批号 病案号 病历号 住院号",
)
SUBJECTS = _vocabulary("subject subj participant respondent panelist panellist assessor", "被试 受试者")
NUMBERS = _vocabulary("no nr num number nummer numéro")
COUNTERS = _vocabulary("index idx row obs sn seq key")
ENTITIES = _vocabulary(
    "sample specimen case student patient person individual animal plot station site firm company store school "
    "customer cust user employee subject participant respondent object country state province city county",
    "样品 样本 企业 公司 省份 城市 国家 个体 站点 学生 患者",
)
# A column called `Mobile` may count subscribers or sales, but the words of the second set have no other meaning.
PHONES = _vocabulary("phone telephone tel mobile cellphone fax contact", "手机 电话")
CONTACTS = _vocabulary(
    "phonenumber phoneno mobileno mobilenumber qq ssn",
    "手机号 手机号码 电话号码 联系电话 联系方式 身份证 身份证号 身份证号码",
)
ADDRESSES = _vocabulary(
    "address ip ipaddress email mail wechat recipientlastname recipientfirstname externalreference "
    "externaldatareference",
    "地址 住址 邮箱 微信号 来源详情",
)

# Periods.
YEARS = _vocabulary("year yr fyear année annee jahr año ano anno", "年 年份 年度")
MONTHS = _vocabulary("month monat mois mes", "月 月份")
QUARTERS = _vocabulary("quarter qtr", "季度")
DATES = _vocabulary("date datum yearmonth yyyymm", "日期 年月")
TIMES = _vocabulary("time period timestamp", "时间 时期 期间 时刻")
WAVES = _vocabulary("day week doy wave visit timepoint period", "日 周 期数 时期")
CALENDARS = _vocabulary(
    "fiscal financial calendar survey report reporting academic trade trading", "会计 统计 交易 报告 财政 调查"
)

# Classes, and what a questionnaire asks about its respondents.
CLASSES = _vocabulary(
    "group grp gruppe groupe grupo type typ class classe klasse cluster region category sex gender label treatment "
    "trt condition variety cultivar batch block site zone origin status diagnosis outcome cohort kind season race "
    "ethnicity sector industry district province breed strain genotype replicate department dept occupation "
    "religion marital segment continent genus classification",
    "类别 组别 组号 性别 类型 分类 分组 品种 聚类 类群 地区 区域 行业 批次 处理 区组 班级 年级 民族 标签 产地 "
    "职业 专业 婚姻状况 季节 省份 岩性 户籍 城乡 门类 分类结果 聚类结果",
)
# These name a class only by themselves. `Bird species` is a count, and `MPG city` a measurement.
BARE_CLASSES = _vocabulary("species target state country city rep", "类 组 省 种类")
BACKGROUND = _vocabulary(
    "age education edu degree grade income tenure",
    "年龄 年龄段 学历 最高学历 教育程度 受教育程度 文化程度 收入 月收入 年收入 收入水平 生活费 工龄 工作年限",
)

# A survey tool's export has one of these columns, and records more beside the answers.
EXPORT_NAMES = frozenset(("提交答卷时间", "来自IP", "答题时长", "ResponseId", "RecordedDate", "submitdate"))
PARADATA = _vocabulary(
    "status progress duration finished locationlatitude locationlongitude timetaken timespent lastpage seed",
    "所用时间 答题时长 用时",
)
RESPONSE_NUMBERS = _vocabulary("id responseid", "序号 编号")
PAGE_TIMINGS = ("First Click", "Last Click", "Page Submit", "Click Count")

COORDINATES = _vocabulary("longitude latitude lon lng lat easting northing", "经度 纬度")
RANKS = _vocabulary("rank ranking", "排名 名次 位次")
TOTALS = _vocabulary(
    "total totalscore sum mean average avg overall composite compositescore moyenne mittelwert summe",
    "总分 合计 总计 总和 平均 平均分 平均值 均值 综合得分 综合评分 总得分",
)

# A long table has a column of variables, and a column of their values.
VARIABLES = _vocabulary(
    "variable var measure metric indicator parameter analyte test item series trait element compound attribute "
    "variablename indicatorname parametername itemname seriesname pollutant characteristicname",
    "指标 指标名称 变量 项目 参数 污染物 元素 化合物",
)
VALUES = _vocabulary(
    "value val values result obsvalue concentration resultmeasurevalue",
    "值 数值 指标值 数据 结果 检测值 监测值 浓度 含量",
)

# Summary rows. A label is matched in lower case, without spaces or punctuation.
_SUM = "total(?:s|e|es)?|sum|summe|insgesamt|gesamt|合[计計]|总计|總計|共计|总和|总数|求和|汇总"
_MEAN = "mean|average|avg|moyenne|mittelwert|平均(?:值|数|分|水平)?|均值"
_AREA = "全[国省市区县]"
_REGION = "(?:东部|中部|西部|东北|华北|华东|华中|华南|西南|西北)(?:地区)?"
_STATISTICS = {
    "sum": f"{_SUM}|subtotal|小计",
    "mean": f"(?:{_AREA}|总)?(?:{_MEAN})",
    "whole": f"{_AREA}(?:{_SUM})?",
    "quantile": "median|(?:25|50|75)%|中位数",
    "min": "min|minimum|最小值?|极小值|最低[值分]",
    "max": "max|maximum|最大值?|极大值|最高[值分]",
    "range": "range|极差",
    "sd": "sd|std|(?:st|std|standard)dev(?:iation)?|标准偏?差",
    "se": "se|sem|(?:st|std|standard)err(?:or)?|标准误差?",
    "variance": "var|variance|方差",
    "cv": "cv%?|rsd%?|变异系数",
    "count": "n|count|validn|obs|observations|个数|样[本品][量数]|计数",
    # These may stand for the whole, or hold what the columns are measured against. No numbers can prove that.
    "reference": "all|overall|world|national|weights?|lsd|lo[dq]|世界|总体|权重|背景值|标准值|检出限|特征值",
}
_STATISTIC = "(?:grand|column|sample)?(?:{})".format("|".join(f"(?P<{k}>{v})" for k, v in _STATISTICS.items()))

# Every label that `mentions_summary` holds one of these, which are quick to search a long column for.
_HINTS = "total sum gesamt mean average avg moyenne mittelwert world 计 計 总 均 和 全 部 东北 华 西南 西北"
SUMMARY_HINTS = _HINTS.split()


def statistic_named(label: str) -> str | None:
    """Return the statistic that a whole label names: "sum" for `Grand total (net)`, but nothing for `Total Oil`."""
    bare = re.sub(r"[(（].*|[^\w%]", "", label[:_MAX_LABEL_LENGTH].lower().lstrip("(（"))
    # A label in two languages, such as `平均值 Mean`, goes by the Chinese.
    in_two_languages = re.fullmatch("([一-鿿]+)([a-z%]+)", bare)
    matches = [re.fullmatch(_STATISTIC, part) for part in (in_two_languages.groups() if in_two_languages else [bare])]
    return matches[0].lastgroup if matches[0] and all(matches) else None


def mentions_summary(label: str) -> bool:
    """Match `East subtotal`, `Land insgesamt` and `东部地区`, which may stand anywhere in a table."""
    label = re.sub(r"(?<=[一-鿿])\s+", "", label.lower())
    pattern = f"(?<![a-z])(?:(?:sub)?(?:{_SUM})|{_MEAN})(?![a-z])|小计|^(?:{_AREA}|{_REGION}|world)$"
    return bool(re.search(pattern, label))


def mentions_mean(label: str) -> bool:
    return bool(re.search(f"{_MEAN}|{_AREA}", "".join(label.lower().split())))


_NUMBERED = r"(\d{1,3})\s*([^\W\d_]+)"
_REGION_CODE = r"[A-Z]{2,5}"


def are_numbered_classes(texts: Collection[str]) -> bool:
    """Recognise `1 North, 2 East, 3 South` among a column's distinct texts.

    Each number has a word of its own. Amounts such as `1 kg, 2 kg, 500 g` share a unit, or lie far apart.
    """
    matches = [re.fullmatch(_NUMBERED, text) for text in texts]
    numbers, words = ({match[group] for match in matches if match} for group in (1, 2))
    is_one_to_one = len(numbers) == len(words) == len(matches) > 1
    return is_one_to_one and max(map(int, numbers)) - min(map(int, numbers)) < 2 * len(numbers)


def na_is_a_name(others: Collection[str]) -> bool:
    """Tell whether `NA` is North America or Namibia, as it is among `AS` and `EU`. Among `M` and `F` it is a gap."""
    is_yes_or_no = not {"YES", "TRUE", "FALSE"}.isdisjoint(others)
    return bool(others) and not is_yes_or_no and all(re.fullmatch(_REGION_CODE, text) for text in others)
