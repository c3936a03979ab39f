//! What each status most likely means, by Open Cloud's reference.

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    Versions,
    Locate,
    Download,
    Upload,
    Restart,
}

impl Call {
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Versions => "list the place's versions",
            Self::Locate | Self::Download => "download the place",
            Self::Upload => "upload the place",
            Self::Restart => "restart the servers",
        }
    }

    fn scope(self) -> &'static str {
        match self {
            Self::Versions => "asset:read",
            Self::Locate | Self::Download => "legacy-asset:manage",
            Self::Upload => "universe-places:write",
            Self::Restart => "universe:write",
        }
    }

    pub fn likely_cause(self, status: u16) -> String {
        let scope = self.scope();
        match (self, status) {
            (_, 429) => "the key's owner has used up the rate limit, which all their keys share; wait a minute".to_owned(),
            (Self::Upload, 500..) => "Roblox failed, as it also does on a file that is too large; see https://status.roblox.com".to_owned(),
            (_, 500..) => "Roblox failed; see https://status.roblox.com, and try again".to_owned(),
            (Self::Download, _) => "the download's short-lived link has probably expired; try again".to_owned(),
            (_, 300..=399) => "a redirect is not followed, since it would carry the key; check any proxy, and CONDUCTOR_OPEN_CLOUD_URL".to_owned(),
            (Self::Upload, 400) => "Roblox took the request or the file to be invalid; see whether the output of `conductor build` opens in Studio".to_owned(),
            (Self::Upload, 403) => format!("publishing is not allowed on this place: the key's owner needs the right to edit it, and the key needs {scope} for this universe"),
            (Self::Upload, 409) => "either the place is open in Team Create, so close every Studio that has it, or it is not part of the universe in conductor.toml".to_owned(),
            (Self::Upload, 413) => "the place is too large for this API; publish it from Studio".to_owned(),
            (_, 401 | 403) => format!("ROBLOX_API_KEY is wrong, has expired (as it does after 60 days unused), does not allow this IP address, or lacks the scope {scope} for this game"),
            _ => "no such place or universe is known; check the ids in conductor.toml".to_owned(),
        }
    }
}
