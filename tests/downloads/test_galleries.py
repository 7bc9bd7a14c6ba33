"""The Linux and Windows downloads install from their own gallery, and over https from a server here."""

import json
import subprocess

from install.serving import new_authority, plugin_files, published, serving


def test_every_entry_of_its_own_gallery_installs(download):
    entries = json.loads(download.run("plugins", "gallery", "--json"))["entries"]
    assert {"game", "modifier", "bot", "theme"} <= {entry["kind"] for entry in entries}
    for entry in entries:
        assert "Installed" in download.run("plugins", "install", entry["name"])
    entries = json.loads(download.run("plugins", "gallery", "--json"))["entries"]
    assert {entry["status"] for entry in entries} == {"installed"}
    assert json.loads(download.run("simulate", "shoot-out", "--seed", 1, "--json"))["finished"]


def test_it_installs_over_https_once_the_system_trusts_the_certificate(download, tmp_path):
    with serving(new_authority(tmp_path / "authority.pem")) as server:
        address = server.put_folder(published(tmp_path / "club", mine=plugin_files()))
        assert "certificate cannot be trusted" in download.run("plugins", "add-gallery", address, status=2)
        download.trust(tmp_path / "authority.pem")
        assert "It has mine" in download.run("plugins", "add-gallery", address)
        assert "--yes" in download.run("plugins", "install", "mine", status=2)
        assert "Installed mine 1.0" in download.run("plugins", "install", "mine", "--yes")


def test_on_linux_it_has_its_own_openssl_and_finds_the_systems_certificates(unpack):
    code = """if True:
        import ssl, truststore
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.wrap_bio(ssl.MemoryBIO(), ssl.MemoryBIO(), server_hostname="localhost")
        print(context._ctx.cert_store_stats()["x509_ca"], ssl.get_default_verify_paths().openssl_cafile)
        print(open("/proc/self/maps").read())
    """
    top = unpack("linux")
    said = subprocess.run(
        [top / "crokinole-cli", "-c", code], env={"LANG": "C.UTF-8"}, capture_output=True, check=True
    ).stdout.decode()
    count, own_file = said.split()[:2]
    assert int(count) > 50
    assert own_file.startswith("/usr/lib/crokinole/")  # where only root could put one
    assert str(top / "libssl.so.3") in said
