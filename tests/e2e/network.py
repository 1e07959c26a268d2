"""More hosts, routers and faults, all inside the test's private network."""

import itertools
import os
import subprocess

from harness import wait_until

numbers = itertools.count(1)


class Host:
    """A network namespace. `Host(here=True)` is the one that the tests run in."""

    def __init__(self, here=False):
        self.daemons, self.pid, self.prefix = [], os.getpid(), []
        if not here:
            self.pid = self.start("unshare", "--net", "sleep", "infinity").pid
            ours = os.readlink("/proc/self/ns/net")
            wait_until(lambda: os.readlink(f"/proc/{self.pid}/ns/net") != ours, "a namespace")
            self.prefix = ["nsenter", "--net", "--target", str(self.pid)]
            self.sh("ip link set lo up")
        self.sh("echo 1 >/proc/sys/net/ipv4/ip_forward")

    def sh(self, script):
        done = subprocess.run([*self.prefix, "sh", "-ec", script], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *command, **options):
        self.daemons.append(subprocess.Popen([*self.prefix, *map(str, command)], **options))
        return self.daemons[-1]

    def plug_into(self, upstream, network=None, has_route=True):
        """Joins a new /24 on which `upstream` is .1 and this host .2."""
        number = next(numbers)
        # Addresses that count as public. Like all the rest, they exist only in here.
        network = network or f"11.77.{number}"
        self.address, self.gateway, self.device = f"{network}.2", f"{network}.1", f"down{number}"
        # An IPv6 address would appear a moment later, and Chromium drops its downloads at that.
        upstream.sh(f"""
            ip link add {self.device} type veth peer name wan netns {self.pid}
            ip link set {self.device} addrgenmode none
            ip address add {self.gateway}/24 dev {self.device}; ip link set {self.device} up""")
        self.sh(f"ip address add {self.address}/24 dev wan; ip link set wan up")
        if has_route:
            self.sh(f"ip route add default via {self.gateway}")
        return self

    def plug_in_slowly(self, upstream, folder, one_way_ms, loss_percent):
        number = next(numbers)
        self.address, self.gateway = f"11.77.{number}.2", f"11.77.{number}.1"
        near, far, hub = f"near{number}", f"far{number}", folder / "hub"
        pipes = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        upstream.start("vde_switch", "--hub", "--tap", near, "--sock", hub, **pipes)
        wait_until((hub / "ctl").exists, "the hub")
        faults = ["-d", one_way_ms, "-l", loss_percent]
        upstream.start("wirefilter", "-v", f"{hub}:tap://{far}", *faults, **pipes)
        wait_until(lambda: far in upstream.sh("ip link"), "the filter")
        upstream.sh(f"""
            ip link set {far} netns {self.pid}
            ip address add {self.gateway}/24 dev {near}; ip link set {near} up""")
        self.sh(f"""
            ip address add {self.address}/24 dev {far}; ip link set {far} up
            ip route add default via {self.gateway}""")
        return self

    def masquerade(self, is_strict=False):
        """Makes it a home router. A strict one gives every flow a random port."""
        self.sh(f"""nft -f - <<END
            table ip home {{
              chain out {{ type nat hook postrouting priority 100;
                oifname wan masquerade {"random" if is_strict else ""}; }}
              chain in {{ type filter hook input priority 0; iifname wan ct state new drop; }}
            }}\nEND""")
        return self

    def block_udp(self):
        self.sh("""nft -f - <<END
            table inet wall {
              chain in { type filter hook input priority 0; meta l4proto udp drop; }
              chain out { type filter hook output priority 0; meta l4proto udp drop; }
            }\nEND""")

    def kill(self):
        for daemon in reversed(self.daemons):
            daemon.terminate()
            daemon.wait()
