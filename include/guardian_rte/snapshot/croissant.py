"""A snapshot's metadata in MLCommons' Croissant 1.0."""

from typing import Any

from guardian_rte.snapshot import columns, files
from guardian_rte.snapshot.rendering import TERMS_URL

_TYPES = {"string": "sc:Text", "int64": "sc:Integer", "float64": "sc:Float", "bool": "sc:Boolean", "date32": "sc:Date"}
_TERMS = """
    citeAs column extract field fileObject fileProperty fileSet format includes isLiveDataset jsonPath key md5
    parentField path recordSet references regex repeated replace separator source subField transform
"""
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}


def croissant(manifest: files.Manifest, sums: dict[str, str]) -> dict[str, Any]:
    tables = {f"{e}_{name}": s["file"] for e, splits in manifest["splits"].items() for name, s in splits.items()}
    kinds = {".parquet": "application/x-parquet", ".xml": "application/xml", ".jsonl": "application/jsonlines"}
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": "guardian-rte",
        "description": "Textual-entailment pairs from Guardian articles. No person has checked the labels, and pairs "
        "marked as edited are made-up statements. Using the text needs the Guardian's permission.",
        "url": "https://open-platform.theguardian.com/",
        "license": TERMS_URL,
        "citeAs": f"Guardian textual entailment, snapshot {manifest['version']}, made with guardian-rte",
        "version": f"{int(manifest['version'][1:7])}.0.0",
        "datePublished": manifest["created"],
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": name,
                "name": name,
                "contentUrl": name,
                "encodingFormat": kinds[name[name.rindex(".") :]],
                "sha256": value,
            }
            for name, value in sums.items()
        ],
        "recordSet": [
            {"@type": "cr:RecordSet", "@id": name, "name": name, "field": _fields(name, file)}
            for name, file in tables.items()
        ],
    }


def _fields(record_set: str, file: str) -> list[dict[str, Any]]:
    return [
        {
            "@type": "cr:Field",
            "@id": f"{record_set}/{name}",
            "name": name,
            "description": meaning,
            "dataType": _TYPES[kind],
            "source": {"fileObject": {"@id": file}, "extract": {"column": name}},
        }
        for name, (kind, meaning) in columns.COLUMNS.items()
    ]
