//! Announcing a server on the local network, and finding those that are announced (mDNS).
//!
//! An announcement carries no key: anyone can forge one, and it would override a pinned key.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use bullpen_shared::text::Text;
use mdns_sd::{IfKind, IfPredicate, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE: &str = "_bullpen._udp.local.";
const NAME: &str = "name";
const NAME_CHARS: usize = 40;
const MAX_NEARBY: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Nearby {
    pub name: Text,
    pub address: SocketAddr,
}

/// Announces or searches until it is dropped.
pub struct Lan(ServiceDaemon);

impl Lan {
    /// `None` for a server on loopback or on the internet, where nobody is nearby.
    pub(super) fn announce(bound: SocketAddr, name: &str) -> mdns_sd::Result<Option<Self>> {
        let serves = move |ip| is_private(ip) && (bound.ip().is_unspecified() || bound.ip() == ip);
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let ips: Vec<_> = interfaces.iter().map(|it| it.ip()).filter(|&ip| serves(ip)).collect();
        if ips.is_empty() {
            return Ok(None);
        }
        let lan = Self::on(serves)?;
        // At random, so that it tells nothing of the computer and need not be probed for.
        let instance = format!("bullpen-{:016x}", rand::random::<u64>());
        let (host, name) = (format!("{instance}.local."), [(NAME, shortened(name))]);
        let mut service =
            ServiceInfo::new(SERVICE, &instance, &host, &ips[..], bound.port(), &name[..])?;
        service.set_requires_probe(false);
        lan.0.register(service)?;
        Ok(Some(lan))
    }

    /// Calls `changed` with the whole list, from another thread.
    pub fn search(changed: impl Fn(Vec<Nearby>) + Send + 'static) -> mdns_sd::Result<Self> {
        let lan = Self::on(is_private)?;
        let events = lan.0.browse(SERVICE)?;
        std::thread::spawn(move || {
            let mut found = BTreeMap::new();
            for event in events {
                let is_news = match event {
                    ServiceEvent::ServiceResolved(service) if found.len() < MAX_NEARBY => {
                        nearby(&service).is_some_and(|it| {
                            found.insert(service.fullname, it.clone()) != Some(it)
                        })
                    }
                    ServiceEvent::ServiceRemoved(_, name) => found.remove(&name).is_some(),
                    _ => false,
                };
                if is_news {
                    changed(found.values().cloned().collect());
                }
            }
        });
        Ok(lan)
    }

    fn on(wanted: impl Fn(IpAddr) -> bool + Send + Sync + 'static) -> mdns_sd::Result<Self> {
        let lan = Self(ServiceDaemon::new()?);
        lan.0.disable_interface(IfKind::Predicate(IfPredicate::new(move |it| !wanted(it.ip()))))?;
        Ok(lan)
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        // The wait lets its goodbye leave before the program ends.
        let _ = self.0.shutdown().map(|ended| ended.recv());
    }
}

fn is_private(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if ip.is_private() || ip.is_link_local())
}

fn nearby(service: &ResolvedService) -> Option<Nearby> {
    let private = |ip: &Ipv4Addr| is_private((*ip).into());
    let ip = service.get_addresses_v4().into_iter().filter(private).min()?;
    let name = Text::excerpt(&shortened(service.get_property_val_str(NAME)?));
    Some(Nearby { name, address: (ip, service.port).into() })
}

fn shortened(name: &str) -> String {
    name.chars().take(NAME_CHARS).collect()
}
