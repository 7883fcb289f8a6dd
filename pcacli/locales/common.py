"""Punctuation, and the small phrases that others are built from."""

PHRASES = {
    "comma": (", ", "、"),
    "semicolon": ("; ", "；"),
    "slash": ("/", "/"),
    "and-more": ("{items} and {more} more", "{items}等 {total} 个{noun}"),
    "from-to": ("{first}, …, {last}", "{first}、……、{last}"),
    "cited": ("{name} ({value})", "{name}（{value}）"),
    "in-file": ("{file}: {text}", "{file}：{text}"),
    "and": ("{items} and {last}", "{items}和{last}"),
    "aside": (" ({text})", "（{text}）"),
    "between-sentences": (" ", ""),
    "numbers.words": ("no one two three four five six seven eight nine ten", "零 一 两 三 四 五 六 七 八 九 十"),
    "numbers.ordinal": (
        "- first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "- 第一 第二 第三 第四 第五 第六 第七 第八 第九 第十 第十一 第十二",
    ),
    "numbers.large-words": ("{number:,}", "{number}"),
    "numbers.large-ordinal": ("number {number}", "第 {number}"),
}
