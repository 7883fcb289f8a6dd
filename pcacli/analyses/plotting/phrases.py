"""The phrases about plotting."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "axis.component": ("{name} ({share:.1%})", "{name}（{share:.1%}）"),
        "axis.slight-component": ("{name} ({share:.2%})", "{name}（{share:.2%}）"),
        "drawn.colour": ("Colour gives {colour}.", "颜色表示{colour}。"),
        "drawn.colour-and-shape": (
            "Colour gives {colour}, and shape gives {shape}.",
            "颜色表示{colour}，形状表示{shape}。",
        ),
        "drawn.largest-groups": (
            "The {shown} largest groups have colours of their own, and the other {others:,} are grey.",
            "最大的 {shown} 组各用一种颜色，其余 {others:,} 组以灰色表示。",
        ),
        "drawn.clusters": ("Colours and shapes give the clusters.", "颜色和形状表示聚类结果。"),
        "outline.data": (
            "An ellipse would hold 95% of its {rows} if their scores were normally distributed.",
            "椭圆为正态分布假设下包含相应{rows}中 95% 的范围。",
        ),
        "outline.mean": (
            "An ellipse is the 95% confidence region of the mean of its {rows} (Hotelling's T²).",
            "椭圆为相应{rows}均值的 95% 置信域（Hotelling T²）。",
        ),
        "outline.weighted": (
            "For this, each point counts in proportion to {column}.",
            "计算椭圆时，各点按{column}加权。",
        ),
        "outline.hull": ("An outline is the convex hull of its {rows}.", "多边形为相应{rows}的凸包。"),
        "drawn.small-groups": (
            "A group of fewer than {least} {rows} has none.",
            "不足 {least} {counter}{rows}的组不画轮廓。",
        ),
        "drawn.model-ellipse": (
            "The grey ellipse is the model's own: on this plane it should hold 95% of {rows} like those that the model was fitted to.",
            "灰色椭圆由建模数据确定：与建模数据同分布的{rows}，在此平面上应有 95% 落在其中。",
        ),
        "drawn.sample": (
            "A random {shown:,} of the {total:,} {rows} are drawn.",
            "图中绘出从 {total:,} {counter}{rows}中随机抽取的 {shown:,} 个。",
        ),
        "drawn.outer-sample": (
            "Of the {total:,} {rows}, the {outer} furthest out are drawn, with a random {shown:,} of the rest.",
            "共 {total:,} {counter}{rows}，图中绘出最外侧的 {outer} 个，以及从其余部分随机抽取的 {shown:,} 个。",
        ),
        "drawn.all-flagged": (
            "The flagged {rows} are all drawn ({flagged:,}), with a random {shown:,} of the other {others:,}.",
            "{flagged:,} 个超限{rows}全部绘出，其余 {others:,} 个中随机绘出 {shown:,} 个。",
        ),
        "drawn.some-flagged": (
            "Flagged {rows} are drawn first: {kept:,} of {flagged:,}, the furthest out among them, with a random {shown:,} of the other {others:,}.",
            "优先绘出超限{rows}：{flagged:,} 个中绘出 {kept:,} 个（含超限最多者），其余 {others:,} 个中随机绘出 {shown:,} 个。",
        ),
        "drawn.strongest": (
            "Of the {total:,} {indicators}, the {shown} with the largest loadings are drawn.",
            "共 {total:,} 个{indicators}，图中绘出载荷最大的 {shown} 个。",
        ),
        "legend.others": ("Others", "其他"),
        "legend.unknown": ("Not given", "缺失"),
        "legend.model-ellipse": ("The model's 95% ellipse", "模型的 95% 椭圆"),
        "legend.in-control": ("Within limits", "未超限"),
        "legend.flagged": ("Flagged", "超限"),
        "lacks.plane": ("two components, and this data has only one", "两个主成分，而这份数据只有一个"),
        "no-such-axis": (
            "--axes {axes} names a component that is not there. Choose from 1 to {most}.",
            "--axes {axes} 指定的主成分不存在。请在 1 到 {most} 之间选择。",
        ),
        "too-many-shapes": (
            "--shape can tell {most} classes apart, and {column} has {count:,}. Use --colour for it.",
            "--shape 最多区分 {most} 类，而 {column} 有 {count:,} 类。请改用 --colour。",
        ),
        "drawn.longest-arrows": (
            "Of the {total:,} {indicators}, the {shown} with the longest {shown:~arrow is|arrows are} drawn.",
            "共 {total:,} 个{indicators}，图中绘出箭头最长的 {shown} 个。",
        ),
        "drawn.chosen-arrows": (
            "Arrows are drawn for {shown} of the {total:,} {indicators}.",
            "共 {total:,} 个{indicators}，图中绘出其中 {shown} 个的箭头。",
        ),
        "no-outlines": (
            "No outline is drawn, because --ellipse {style} needs at least {least} rows in a group.",
            "未绘制轮廓：--ellipse {style} 要求每组至少有 {least} 行。",
        ),
    }
)
