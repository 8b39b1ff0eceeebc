"""A snapshot's dataset card. Its front matter is what `datasets.load_dataset` reads."""

import yaml

from guardian_rte.formats.parquet import TWO_LABELS
from guardian_rte.snapshot import columns, files
from guardian_rte.snapshot.rendering import TEMPLATES, TERMS_URL


def card(manifest: files.Manifest) -> str:
    filled = {edition: splits for edition, splits in sorted(manifest["splits"].items()) if splits}
    default = max(filled, default=None)
    features = [
        {"name": name, "dtype": {"class_label": {"names": list(TWO_LABELS)}} if name == "label" else kind}
        for name, kind in columns.TYPES.items()
    ]
    front = {
        "pretty_name": f"Guardian textual entailment, {manifest['version']}",
        "language": ["en"],
        "license": "other",
        "license_name": "guardian-open-platform-terms",
        "license_link": TERMS_URL,
        "annotations_creators": ["machine-generated"],
        "task_categories": ["text-classification"],
        "task_ids": ["natural-language-inference"],
        "configs": [
            {
                "config_name": edition,
                "default": edition == default,
                "data_files": [{"split": name, "path": split["file"]} for name, split in splits.items()],
            }
            for edition, splits in filled.items()
        ],
        "dataset_info": [{"config_name": edition, "features": features} for edition in filled],
    }
    text = yaml.dump(front, Dumper=_NoAnchors, sort_keys=False)
    body = TEMPLATES.get_template("card.md").render(manifest=manifest, columns=columns.COLUMNS, default=default)
    return f"---\n{text}---\n\n{body}"


class _NoAnchors(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True
