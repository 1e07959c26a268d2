//! What is written into the page as it is served or published.

use crate::session::ServerUrl;

/// What a chat shows under a link.
pub const PREVIEW: &str = "preview.jpg";
const INVITATION_TITLE: &str = "Come and play Cubecade!";

pub struct Page(pub String);

impl Page {
    fn set(self, tag: &str, usual: &str, content: &str) -> Self {
        let content = content.replace('&', "&amp;").replace('"', "&quot;");
        let [old, new] = [usual, &content].map(|it| format!(r#"<meta {tag} content="{it}">"#));
        Self(self.0.replace(&old, &new))
    }

    /// Otherwise the page takes its own origin for the room server.
    pub fn naming_server(self, server: Option<&ServerUrl>) -> Self {
        let address = server.map(ToString::to_string).unwrap_or_default();
        self.set(r#"name="room-server""#, "./", &address)
    }

    /// A chat runs no script, and most take only a whole address for the picture.
    pub fn published_at(self, site: Option<&ServerUrl>) -> Self {
        let Some(site) = site else { return self };
        self.set(r#"property="og:image""#, PREVIEW, &format!("{site}/{PREVIEW}"))
    }

    pub fn inviting(self) -> Self {
        self.set(r#"property="og:title""#, "Cubecade", INVITATION_TITLE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page() -> Page {
        Page(include_str!("../../assets/web/index.html").to_owned())
    }

    #[test]
    fn a_static_page_names_its_room_server_as_text_or_names_none() {
        assert!(page().naming_server(None).0.contains(r#""room-server" content="">"#));
        let odd = r#"https://a.example/"&x"#.parse().unwrap();
        let expected = r#""room-server" content="https://a.example/&quot;&amp;x">"#;
        assert!(page().naming_server(Some(&odd)).0.contains(expected));
    }

    #[test]
    fn an_invitation_has_a_title_and_the_whole_address_of_a_picture() {
        let Page(text) =
            page().published_at("https://a.example/x".parse().ok().as_ref()).inviting();
        assert!(text.contains(r#""og:image" content="https://a.example/x/preview.jpg">"#));
        assert!(text.contains(r#""og:title" content="Come and play Cubecade!">"#));
    }
}
