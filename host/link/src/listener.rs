//! Letting in paired computers, and one more for each code that is shown.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use aws_lc_rs::constant_time::verify_slices_are_equal;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use crate::channel::{BRIEFLY, Frames, within};
use crate::code::Secret;
use crate::devices::tidy_name;
use crate::greeting::{Hello, VERSION, Welcome};
use crate::identity::Identity;
use crate::{Address, Channel, Code, Device, Devices, LinkError, Refusal, Result, tls};

pub const CODE_LIFE: Duration = Duration::from_secs(10 * 60);
/// Wrong secrets after which a code is void.
const TRIES: u8 = 5;
/// Strangers being greeted at once. Others wait in the system's queue.
const GREETINGS: usize = 32;

pub enum Caller {
    /// It has just been paired, and asks for nothing more.
    Paired(Device),
    Known(Box<Channel>),
    Refused(Refusal),
}

pub struct Listener {
    tcp: TcpListener,
    door: Door,
    greetings: JoinSet<Result<Caller>>,
}

/// Decides who comes in. Clones share one.
#[derive(Clone)]
pub struct Door {
    devices: Devices,
    own: Arc<Identity>,
    socket: SocketAddr,
    invitation: Arc<Mutex<Option<Invitation>>>,
}

struct Invitation {
    secret: Secret,
    /// By the clock, which goes on while the computer sleeps.
    ends: SystemTime,
    tries: u8,
}

impl Listener {
    pub async fn bind(devices: Devices, address: SocketAddr) -> Result<Self> {
        let failed = |cause| LinkError::Listen { address, cause };
        let tcp = TcpListener::bind(address).await.map_err(failed)?;
        let door = Door {
            own: Arc::new(devices.identity().await?),
            devices,
            socket: tcp.local_addr().map_err(failed)?,
            invitation: Arc::default(),
        };
        Ok(Self {
            tcp,
            door,
            greetings: JoinSet::new(),
        })
    }

    pub fn door(&self) -> Door {
        self.door.clone()
    }

    /// Nothing is lost if this is cancelled. What fails to greet is passed over.
    pub async fn caller(&mut self) -> Caller {
        loop {
            tokio::select! {
                Some(greeted) = self.greetings.join_next() => if let Ok(Ok(caller)) = greeted {
                    return caller;
                },
                accepted = self.tcp.accept(), if self.greetings.len() < GREETINGS => match accepted {
                    Ok((tcp, from)) => {
                        self.greetings.spawn(within(BRIEFLY, self.door.clone().greet(tcp, from)));
                    }
                    // Out of file handles, most likely, which trying at once would not mend.
                    Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                },
            }
        }
    }
}

impl Door {
    /// There is at least one, and the likeliest is first.
    pub fn addresses(&self) -> Vec<Address> {
        Address::all_of(self.socket)
    }

    /// A code that pairs one computer. It takes the place of any earlier one.
    pub fn invite(&self) -> Result<Code> {
        let mut secret = Secret::default();
        aws_lc_rs::rand::fill(&mut secret).map_err(|cause| LinkError::Key(cause.to_string()))?;
        *self.invitation.lock() = Some(Invitation {
            secret,
            ends: SystemTime::now() + CODE_LIFE,
            tries: TRIES,
        });
        Ok(Code::new(self.addresses().remove(0), self.own.id, secret))
    }

    pub fn withdraw(&self) {
        self.invitation.lock().take();
    }

    /// Whether the last code can still be used.
    pub fn is_inviting(&self) -> bool {
        self.invitation
            .lock()
            .as_ref()
            .is_some_and(Invitation::stands)
    }

    fn redeem(&self, secret: Secret) -> bool {
        let mut invitation = self.invitation.lock();
        let is_right = |open: &mut Invitation| {
            let is_right = open.stands() && verify_slices_are_equal(&open.secret, &secret).is_ok();
            open.tries = open.tries.saturating_sub(1);
            is_right
        };
        invitation.take_if(is_right).is_some()
    }

    async fn greet(self, tcp: TcpStream, from: SocketAddr) -> Result<Caller> {
        let (id, stream) = tls::accept(&self.own, tcp).await?;
        let mut frames = Frames::new(stream);
        let hello: Hello = serde_json::from_slice(&frames.receive().await?)?;
        let settings = self.devices.settings().await?;
        let (name, address) = (
            tidy_name(&hello.name),
            SocketAddr::new(from.ip(), hello.port),
        );

        let admitted = match (hello.secret, settings.device(id)) {
            _ if hello.version != VERSION => Err(Refusal::Version),
            (Some(secret), _) if self.redeem(secret) => {
                let device = Device {
                    id,
                    name,
                    address: address.into(),
                    synced_at: None,
                };
                self.devices.add(device.clone()).await?;
                Ok(device)
            }
            (Some(_), _) => Err(Refusal::WrongCode),
            (None, None) => Err(Refusal::NotPaired),
            (None, Some(known)) => {
                // A number may have changed. A name or a port that the player gave is kept.
                let address = match known.address.socket() {
                    Some(old) => SocketAddr::new(from.ip(), old.port()).into(),
                    None => known.address.clone(),
                };
                Ok(self.devices.note(known.clone(), name, address).await?)
            }
        };
        let name = settings.name;
        let answer = admitted.as_ref().map(|_| Welcome { name });
        frames.send(serde_json::to_vec(&answer)?).await?;
        Ok(match admitted {
            Ok(device) if hello.secret.is_some() => Caller::Paired(device),
            Ok(device) => Caller::Known(Box::new(Channel::new(frames, self.devices, device))),
            Err(refusal) => Caller::Refused(refusal),
        })
    }
}

impl Invitation {
    fn stands(&self) -> bool {
        self.tries > 0 && SystemTime::now() < self.ends
    }
}
