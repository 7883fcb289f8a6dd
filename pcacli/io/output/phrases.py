"""The errors about output files."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "system-failure": ("The operating system reported an error: {reason}.", "操作系统报错：{reason}。"),
        "output-is-input": (
            "{file} is an input, and pcacli never replaces an input. Choose another name.",
            "{file} 是输入文件，不会被覆盖。请换一个名称。",
        ),
        "output-twice": (
            "{file} is named for two outputs. Give each its own file.",
            "{file} 被同时指定为两个输出。请分别使用不同的文件。",
        ),
        "no-such-folder": (
            "{file} cannot be written, because there is no folder {folder}. Create it first.",
            "无法写入 {file}：文件夹 {folder} 不存在。请先创建。",
        ),
        "read-only": (
            "{file} is read-only. Make it writable, or choose another name.",
            "{file} 是只读文件。请取消只读，或换一个名称。",
        ),
        "output-is-open": (
            "{file} is open in Excel, Word or LibreOffice. Close it there first; if it is closed, give --force.",
            "{file} 正在 Excel、Word 或 WPS 中打开。请先关闭；若已关闭，请使用 --force。",
        ),
        "output-in-use": (
            "{file} cannot be replaced: {reason}. Close it if it is open in Excel, Word or another program.",
            "无法覆盖 {file}：{reason}。若它正在 Excel、Word 或其他程序中打开，请先关闭。",
        ),
        "output-denied": (
            "{file} cannot be written: {reason}. Choose a folder that you may write to.",
            "无法写入 {file}：{reason}。请换一个有写入权限的文件夹。",
        ),
        "no-room": (
            "{file} cannot be written: {reason}. The file has not been changed; free some space or choose another place.",
            "无法写入 {file}：{reason}。原有内容未改动；请释放空间或换一个位置。",
        ),
        "name-too-long": (
            "{file} cannot be written, because its name is too long. Choose a shorter one.",
            "无法写入 {file}：文件名过长。请换一个较短的名称。",
        ),
        "link-loop": (
            "{file} cannot be written, because its symbolic links form a loop. Remove the link, or choose another name.",
            "无法写入 {file}：符号链接构成了循环。请删除该链接，或换一个名称。",
        ),
        "file-for-folder": (
            "{file} cannot be written, because a part of its path is a file, not a folder. Choose another place.",
            "无法写入 {file}：路径中本应是文件夹的一级是文件。请换一个位置。",
        ),
        "cannot-write": (
            "{file} cannot be written: {reason}. Choose another name or place.",
            "无法写入 {file}：{reason}。请换一个名称或位置。",
        ),
        "not-ours": (
            "{file} already exists, and may hold your own work: pcacli has no record of writing it as it is now. Choose another name, or replace it with --force.",
            "{file} 已存在，其中可能有您自己的内容：它不是 pcacli 在此生成的，或生成后被修改过。请换一个名称，或用 --force 覆盖。",
        ),
    }
)
