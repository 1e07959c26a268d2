"""Real TLS proxies, with certificates that only the tests trust."""

from conftest import need
from harness import wait_until


def make_certificate(host, folder, name):
    """Writes key.pem, certificate.pem, and authority.pem, which signed it."""
    need("openssl")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    host.sh(f"""cd {folder}
        {new} -subj /CN=authority -keyout authority.key -out authority.pem
        {new} -subj /CN=test -keyout key.pem -out certificate.pem -CA authority.pem \
          -CAkey authority.key -addext 'subjectAltName={name}' -addext basicConstraints=CA:FALSE""")


def start_nginx(host, folder, site):
    need("nginx")
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    scratch = "".join(f"{kind}_temp_path .; " for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"user root; daemon off; pid pid; events {{}} http {{ {scratch} {site} }}"
    )
    host.start("nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf")
    wait_until(lambda: ":443" in host.sh("ss -tln"), "nginx")
