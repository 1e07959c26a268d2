//! The link that invites a guest, and finding it in whatever a guest pastes.

use std::str::FromStr;

use super::pasted::{as_it_looks, latin, unwrapped};
use super::{RoomCode, ServerUrl, StunUrl};

/// What a guest needs to join. With a bare code, the guest's own settings choose the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub code: RoomCode,
    pub server: Option<ServerUrl>,
    pub stun: Option<StunUrl>,
}

impl Invite {
    /// The link that opens the browser build at `page` and joins.
    pub fn link(&self, page: &ServerUrl) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("join", &self.code.to_string());
        if let Some(server) = self.server.as_ref().filter(|server| *server != page) {
            query.append_pair("server", &server.to_string());
        }
        if let Some(stun) = &self.stun {
            query.append_pair("stun", &stun.to_string());
        }
        format!("{page}/?{}", query.finish())
    }

    fn of_code(code: RoomCode) -> Self {
        Self { code, server: None, stun: None }
    }

    fn of_link(page: &str, query: &str) -> Result<Self, String> {
        let value = |wanted: &str| {
            form_urlencoded::parse(query.as_bytes())
                .find(|(key, _)| key.eq_ignore_ascii_case(wanted))
                .map(|pair| pair.1)
        };
        let code = unwrapped(&value("join").ok_or(NO_CODE_IN_LINK)?).parse()?;
        let server = value("server").unwrap_or(page.into());
        let stun = value("stun").map(|stun| stun.parse()).transpose()?;
        Ok(Self { code, server: Some(server.parse()?), stun })
    }
}

const NO_CODE_IN_LINK: &str = "That link has no room code. An invitation has ?join= in it.";

impl FromStr for Invite {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = as_it_looks(text).replace("&amp;", "&");
        let (mut found, mut prose) = (Vec::new(), Vec::new());
        for word in text.split(|letter: char| letter.is_whitespace() || "<>()\"|".contains(letter))
        {
            match link_in(word) {
                Some((page, query)) => found.push(Self::of_link(page, &query)?),
                None if word.contains("://") => {}
                None => prose.extend(word.split(|it: char| !it.is_alphanumeric() && it != '-')),
            }
        }
        if found.is_empty()
            && let Ok(code) = unwrapped(&text).parse()
        {
            return Ok(Self::of_code(code));
        }
        let codes = |is_meant: fn(&str) -> bool| {
            let words = prose.iter().map(|word| String::from_iter(word.chars().map(latin)));
            words.filter(move |word| is_meant(word)).filter_map(|word| word.parse().ok())
        };
        found.extend(codes(is_no_word).map(Self::of_code));
        if found.is_empty() {
            found.extend(codes(|word| !word.contains(char::is_lowercase)).map(Self::of_code));
        }
        let Some(first) = found.first() else {
            let as_code = text.parse().map(Self::of_code);
            return if text.contains("://") { Err(NO_CODE_IN_LINK.to_owned()) } else { as_code };
        };
        match found.iter().find(|other| other.code != first.code) {
            Some(other) => Err(format!(
                "That has two room codes, {} and {}. Give just one.",
                first.code, other.code
            )),
            None => Ok(found.swap_remove(0)),
        }
    }
}

/// The page and the query of an invitation, without what clings to either end.
fn link_in(word: &str) -> Option<(&str, String)> {
    let join = word.to_ascii_lowercase().find("join=")?;
    let (page, query) = word.split_at(word[..join].rfind('?')?);
    let starts =
        ["http://", "https://", "ws://", "wss://"].map(|it| page.to_ascii_lowercase().rfind(it));
    let page = &page[starts.into_iter().flatten().max().unwrap_or(0)..];
    let is_in_query = |letter: &char| letter.is_ascii_graphic() && !"#,;!'*`".contains(*letter);
    let query = String::from_iter(query[1..].chars().map(latin).take_while(is_in_query));
    Some((page, unwrapped(&query).to_owned()))
}

/// "Please" would pass for a code too. One that stands among words starts with its game's two
/// letters, and has a digit or no vowel.
fn is_no_word(word: &str) -> bool {
    let has_vowel = word.contains(|letter: char| "AEIOUY".contains(letter.to_ascii_uppercase()));
    word.chars().take(2).all(char::is_alphabetic) && (!has_vowel || word.contains(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn server(text: &str) -> ServerUrl {
        text.parse().unwrap()
    }

    #[test]
    fn a_link_carries_the_code_and_the_server() {
        let invite = Invite {
            code: "CB7K3M".parse().unwrap(),
            server: Some(server("10.0.0.1")),
            stun: None,
        };
        let (same, other) =
            (invite.link(&server("10.0.0.1")), invite.link(&server("https://a.example/x")));
        assert_eq!(same, "http://10.0.0.1:3536/?join=CB7K3M");
        assert_eq!(other, "https://a.example/x/?join=CB7K3M&server=http%3A%2F%2F10.0.0.1%3A3536");
        assert_eq!([same.parse(), other.parse()], [Ok(invite.clone()), Ok(invite)]);
    }

    #[test]
    fn a_link_carries_a_stun_server() {
        let invite: Invite = "https://a.example/?join=CB7K3M&stun=b.example".parse().unwrap();
        assert_eq!(
            invite.link(&server("https://a.example")),
            "https://a.example/?join=CB7K3M&stun=stun%3Ab.example%3A3478"
        );
    }

    #[test]
    fn a_link_is_found_however_it_was_pasted() {
        let stun = "&stun=stun%3Ab.example%3A3478";
        for link in [
            "http://10.0.0.1:3536/?join=CB7K3M".to_owned(),
            "http://[fd00::1]:3536/?join=CB7K3M".to_owned(),
            format!("https://a.example/x/?join=CB7K3M&server=https%3A%2F%2Fb.example{stun}"),
        ] {
            let clean: Invite = link.parse().unwrap();
            let wrappings = [
                "{}.",
                "{}!?",
                "\"{}\"",
                "“{}”",
                "'{}',",
                "<{}>",
                "({}).",
                "[{}]",
                "«{}»",
                "*{}*",
                "Will you play? Please join:{} now",
                "Room code: CB7K3M\nLink: {}\n",
                "[{}]({})",
                "\u{feff}\u{202a}{}\u{202c}\u{200b}",
                "ここ「{}」です",
                "{}です。",
                "{}#top",
            ];
            let mangled = [
                link.replace("CB7K3M", "СВ7К3М"),
                link.replace("CB7K3M", "ＣＢ７Ｋ３Ｍ"),
                link.replace("join=CB", "jo\u{ad}in=C\u{200b}B"),
                link.replace('&', "&amp;"),
                link.replace("http", "Http"),
            ];
            for text in wrappings.map(|it| it.replace("{}", &link)).iter().chain(&mangled) {
                assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
            }
        }
    }

    #[test]
    fn a_code_is_found_among_words() {
        for text in ["CB7K3M.", "“cb 7k3m”", "PLEASE JOIN cb7k3m, at 1930pm", "код: СВ7К3М!"]
        {
            assert_eq!(text.parse(), Ok(Invite::of_code("CB7K3M".parse().unwrap())), "{text}");
        }
    }

    #[test]
    fn two_different_codes_are_refused_by_name() {
        for text in [
            "CB7K3M or CSBCDF?",
            "http://a.example/?join=CB7K3M http://a.example/?join=CSBCDF",
            "not CSBCDF but http://a.example/?join=CB7K3M",
        ] {
            let refusal = text.parse::<Invite>().unwrap_err();
            assert!(refusal.contains("two room codes, CB7K3M and CSBCDF"), "{refusal}");
        }
        assert_eq!("see http://a.example/?x=1".parse::<Invite>(), Err(NO_CODE_IN_LINK.to_owned()));
        assert!("please come".parse::<Invite>().unwrap_err().contains("six characters"));
    }

    #[test]
    fn mangled_links_never_panic() {
        let (mut rng, link) = (
            fastrand::Rng::with_seed(1),
            "http://[::1]:80/a?join=cb-7k3m&server=b:1&stun=stun:c:2#é",
        );
        let letters: Vec<char> = link.chars().collect();
        let mangled = (0..20_000).map(|_| {
            letters
                .iter()
                .map(
                    |&kept| {
                        if rng.u8(..25) == 0 { letters[rng.usize(..letters.len())] } else { kept }
                    },
                )
                .collect::<String>()
        });
        assert!(mangled.filter(|text| text.parse::<Invite>().is_ok()).count() > 1000);
    }
}
