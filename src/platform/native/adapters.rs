//! This machine's addresses on its local networks.

use netdev::Interface;

use crate::platform::LanAddress;

/// The one that a friend's phone is likeliest to reach comes first.
pub fn lan_addresses() -> Vec<LanAddress> {
    in_order(netdev::get_interfaces())
}

fn in_order(mut adapters: Vec<Interface>) -> Vec<LanAddress> {
    adapters.retain(|adapter| adapter.is_up() && !adapter.is_loopback());
    // A VPN can hold the default route, and a virtual machine's adapter has no gateway.
    adapters.sort_by_cached_key(|it| {
        let has_gateway = it.gateway.as_ref().is_some_and(|gateway| !gateway.ipv4.is_empty());
        (it.is_tun(), !has_gateway, !it.default, !it.is_physical())
    });
    let addresses = adapters.iter().flat_map(|adapter| {
        let name = adapter.friendly_name.as_ref().unwrap_or(&adapter.name);
        let addresses = adapter.ipv4_addrs().into_iter();
        addresses.map(|address| LanAddress { adapter: name.clone(), address })
    });
    addresses.filter(|it| !it.address.is_link_local() && !it.address.is_unspecified()).collect()
}
