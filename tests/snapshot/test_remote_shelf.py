"""Snapshots on a local S3 server."""

import uuid

import boto3
import pytest
import s3fs
from moto.server import ThreadedMotoServer

from guardian_rte import api
from guardian_rte.errors import Outage
from guardian_rte.snapshot import files
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.snapshot.verify import faults
from guardian_rte.stages.publish import publish
from tests.conftest import cli, with_settings
from tests.fiction import result, week


@pytest.fixture(scope="module")
def endpoint():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def remote(settings, environment, endpoint):
    url = f"s3://{(bucket := uuid.uuid4().hex)}/snapshots"
    for name, value in {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "GUARDIAN_RTE_SNAPSHOTS_URL": url,
    }.items():
        environment.setenv(name, value)
    boto3.Session().client("s3").create_bucket(Bucket=bucket)
    return with_settings(settings, snapshots_url=url)


def test_a_bucket_gets_the_same_dataset_and_every_command_reads_it(store, settings, remote, load, tmp_path):
    load(week())
    first, local = publish(store, remote).path, publish(store, settings).path
    assert str(first) == f"{remote.snapshots_url}/{first.name}"
    assert (first / "classic.xml").read_bytes() == (local / "classic.xml").read_bytes()
    assert not publish(store, remote).is_new
    open_shelf(remote).pin("latest")
    for number in (50, 51):
        load([result(number)])
        last = publish(store, with_settings(remote, keep_snapshots=1)).path
    assert open_shelf(remote).versions() == [first.name, last.name]
    assert files.read_manifest(last)["changes"]["pairs"]["classic"]["added"] == 2
    assert "is sound" in cli("verify", "latest").stdout
    assert "4 added" in cli("diff", local, last).stdout
    assert sum(api.convert("latest", tmp_path / "pairs.csv").labels.values()) == 40


@pytest.mark.parametrize("killed", [False, True])
def test_a_broken_upload_is_no_version(store, remote, load, monkeypatch, killed):
    load(week())
    first, put, sent = publish(store, remote).path, s3fs.S3FileSystem._put_file, []

    async def cut_off(self, *arguments, **options):
        if len(sent) == 3:
            raise OSError("the line dropped")
        sent.append(await put(self, *arguments, **options))

    load([result(50)])
    with monkeypatch.context() as patch:
        patch.setattr(s3fs.S3FileSystem, "_put_file", cut_off)
        s3fs.S3FileSystem.clear_instance_cache()
        if killed:  # Then nothing is cleaned up.
            patch.setattr(type(open_shelf(remote)), "_remove", lambda *_: None)
        with pytest.raises(Outage, match="the line dropped"):
            publish(store, remote)
    s3fs.S3FileSystem.clear_instance_cache()
    shelf = open_shelf(remote)
    assert (shelf.versions(), shelf.latest()) == ([first.name], first.name)
    second = publish(store, remote).path
    assert faults(second) == []
    assert {path.name for path in shelf.folder.iterdir()} == {"LATEST", first.name, second.name}


def test_a_missing_bucket_is_named(store, remote, load):
    load(week())
    with pytest.raises(Outage, match="Cannot use the snapshots at s3://absent"):
        publish(store, with_settings(remote, snapshots_url="s3://absent"))
