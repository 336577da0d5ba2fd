//! Calling a computer that is sharing. Nothing is said until its key is the one expected.

use tokio::net::TcpStream;

use crate::channel::{BRIEFLY, Frames, within};
use crate::code::Secret;
use crate::devices::tidy_name;
use crate::greeting::{Hello, VERSION, Welcome};
use crate::identity::Identity;
use crate::{Address, Channel, Code, Device, DeviceId, Devices, LinkError, Refusal, Result, tls};

impl Devices {
    pub async fn pair(&self, code: &Code) -> Result<Device> {
        let (own, address) = (self.identity().await?, code.address.clone());
        if code.is_of(own.id) {
            return Err(LinkError::OwnCode(self.file.clone()));
        }
        let Some((id, mut frames)) = dial(&own, &address, |id| code.is_of(id)).await? else {
            return Err(LinkError::NotTheCode(address));
        };
        let device = Device {
            id,
            name: self.greet(&mut frames, Some(code.secret)).await?,
            address,
            synced_at: None,
        };
        self.add(device.clone()).await?;
        Ok(device)
    }

    /// Calls a device at the address that it is given with, which is kept if it answers there.
    pub async fn call(&self, device: &Device) -> Result<Channel> {
        let (own, Device { id, address, .. }) = (self.identity().await?, device.clone());
        let Some(saved) = self.settings().await?.device(id).cloned() else {
            return Err(LinkError::Revoked(device.name.clone()));
        };
        let Some((_, mut frames)) = dial(&own, &address, |found| found == id).await? else {
            let name = saved.name;
            return Err(LinkError::NotTheDevice { address, name });
        };
        let name = self.greet(&mut frames, None).await?;
        let device = self.note(saved, name, address).await?;
        Ok(Channel::new(frames, self.clone(), device))
    }

    /// Keeps up with a device's name and address.
    pub(crate) async fn note(&self, old: Device, name: String, address: Address) -> Result<Device> {
        let device = Device {
            name,
            address,
            ..old.clone()
        };
        if device != old {
            let new = device.clone();
            self.update(old.id, |saved| *saved = new).await?;
        }
        Ok(device)
    }

    /// Returns the other computer's name.
    async fn greet(&self, frames: &mut Frames, secret: Option<Secret>) -> Result<String> {
        let settings = self.settings().await?;
        let hello = Hello {
            version: VERSION,
            name: settings.name,
            port: settings.listen.port(),
            secret,
        };
        frames.send(serde_json::to_vec(&hello)?).await?;
        let answer = within(BRIEFLY, frames.receive()).await?;
        let answer: std::result::Result<Welcome, Refusal> = serde_json::from_slice(&answer)?;
        Ok(tidy_name(&answer?.name))
    }
}

/// `None` if what answers has another key.
async fn dial(
    own: &Identity,
    address: &Address,
    is_expected: impl FnOnce(DeviceId) -> bool,
) -> Result<Option<(DeviceId, Frames)>> {
    let connect = async {
        let tcp = TcpStream::connect((address.host.as_str(), address.port)).await?;
        tls::connect(own, tcp).await
    };
    let unreachable = |cause| LinkError::Unreachable {
        address: address.clone(),
        cause,
    };
    let (id, stream) = within(BRIEFLY, connect).await.map_err(unreachable)?;
    Ok(is_expected(id).then(|| (id, Frames::new(stream))))
}
