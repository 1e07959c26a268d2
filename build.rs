//! Builds the browser version and embeds it, since `cargo install` runs no other script.
//!
//! A release build does so if the wasm target is installed. `CUBECADE_WEB=off` skips it, and
//! `CUBECADE_WEB=PROFILE` insists on it, in any build, with that Cargo profile.
//! `CUBECADE_WEB_TARGET` names a target folder for it, which builds for several systems can share.

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use libdeflater::{CompressionLvl, Compressor};

const WASM: &str = "wasm32-unknown-unknown";
const PAGE: &str = "index.html";
const WORKER: &str = "service-worker.js";
/// Only chats fetch it, so it is not kept for playing offline.
const PREVIEW: &str = "preview.jpg";
/// Like every file it is embedded gzipped, but this one is also served so. The page unpacks it.
const GAME: &str = "cubecade.wasm.gz";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
/// Contents by path.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-env-changed=CUBECADE_WEB");
    if env::var("TARGET")? == WASM {
        // miniquad's GL functions come from JavaScript.
        println!("cargo::rustc-link-arg-bins=--allow-undefined");
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::new();
    if let Some(profile) = web_profile()? {
        for folder in ["src", "assets", "levels", "Cargo.toml"] {
            println!("cargo::rerun-if-changed={folder}");
        }
        let level =
            if profile == "dev" { CompressionLvl::fastest() } else { CompressionLvl::best() };
        let mut compressor = Compressor::new(level);
        for (index, (path, bytes)) in versioned(build_site(&out, &profile)?)?.iter().enumerate() {
            let packed = out.join(format!("{index}.gz"));
            let mut gzipped = vec![0; compressor.gzip_compress_bound(bytes.len())];
            let length = compressor.gzip_compress(bytes, &mut gzipped)?;
            fs::write(&packed, &gzipped[..length])?;
            table += &format!("WebFile {{ path: {path:?}, gzipped: include_bytes!({packed:?}) }},");
        }
    }
    Ok(fs::write(out.join("web_files.rs"), format!("&[{table}]"))?)
}

fn web_profile() -> Outcome<Option<String>> {
    match env::var("CUBECADE_WEB") {
        Ok(profile) => return Ok(Some(profile).filter(|profile| profile != "off")),
        Err(_) if env::var("PROFILE")? != "release" => return Ok(None),
        Err(_) => {}
    }
    let mut rustc = Command::new(env::var("RUSTC")?);
    let folder = String::from_utf8(
        rustc.args(["--print", "target-libdir", "--target", WASM]).output()?.stdout,
    )?;
    // A missing path makes this run on every build, and so notice the target once it is added.
    println!("cargo::rerun-if-changed={}", folder.trim());
    if !Path::new(folder.trim()).is_dir() {
        println!(
            "cargo::warning=no browser version: run `rustup target add {WASM}` and build again"
        );
        return Ok(None);
    }
    Ok(Some("web".to_owned()))
}

fn cargo() -> Outcome<Command> {
    let mut cargo = Command::new(env::var("CARGO")?);
    // These are meant for the native build.
    for name in
        ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"]
    {
        cargo.env_remove(name);
    }
    Ok(cargo)
}

fn build_site(out: &Path, profile: &str) -> Outcome<Files> {
    // A target folder of its own, as the build that runs this script holds the lock on the usual.
    let beside = || out.ancestors().nth(3).unwrap_or(out).join("web-target");
    let target = env::var_os("CUBECADE_WEB_TARGET").map_or_else(beside, PathBuf::from);
    let mut build = cargo()?;
    build.args(["build", "--bin", "cubecade", "--target", WASM, "--profile", profile]);
    build.arg("--no-default-features");
    if !build.arg("--target-dir").arg(&target).status()?.success() {
        return Err("the browser version did not build; CUBECADE_WEB=off leaves it out".into());
    }
    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    let folder = if profile == "dev" { "debug" } else { profile };
    bind(&target.join(WASM).join(folder).join("cubecade.wasm"), &site, profile)?;
    fs::rename(site.join("cubecade_bg.wasm"), site.join(GAME))?;
    fs::copy(miniquad_folder()?.join("js/gl.js"), site.join("gl.js"))?;
    let mut files = Files::new();
    for entry in fs::read_dir("assets/web")?.chain(fs::read_dir(site)?) {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        // Editors and file managers leave hidden files about.
        if !name.starts_with('.') {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Writes the module and its JavaScript bindings into `site`.
#[cfg(feature = "embed-web")]
fn bind(wasm: &Path, site: &Path, profile: &str) -> Outcome {
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(false)
        .remove_name_section(profile == "web")
        .remove_producers_section(true)
        .generate(site)?)
}

#[cfg(not(feature = "embed-web"))]
fn bind(_wasm: &Path, _site: &Path, _profile: &str) -> Outcome {
    Err("the browser version needs the embed-web feature; CUBECADE_WEB=off leaves it out".into())
}

/// Moves the code into a folder that is named for the site's contents, so that no cache can mix
/// two versions, and tells the page and the service worker where it is.
fn versioned(mut files: Files) -> Outcome<Files> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let version = format!("app-{:016x}", hasher.finish());
    let wasm_bytes = files[GAME].len().to_string();
    let mut take = |name| String::from_utf8(files.remove(name).unwrap_or_default());
    let (page, worker) = (take(PAGE)?, take(WORKER)?);

    let is_code = |name: &str| name == GAME || name.ends_with(".js");
    let mut site: Files = files
        .into_iter()
        .map(|(name, bytes)| {
            (if is_code(&name) { format!("{version}/{name}") } else { name }, bytes)
        })
        .collect();
    let kept = site.keys().map(String::as_str).filter(|&path| path != PREVIEW);
    let paths = kept.collect::<Vec<_>>().join(" ");
    let worker = worker.replace("{{version}}", &version).replace("{{files}}", &paths);
    let page = page
        .replace("{{wasm bytes}}", &wasm_bytes)
        .replace("<script src=\"", &format!("<script src=\"{version}/"));
    site.extend([(PAGE.to_owned(), page.into()), (WORKER.to_owned(), worker.into())]);
    Ok(site)
}

/// gl.js must be the one that belongs to the miniquad that we link.
fn miniquad_folder() -> Outcome<PathBuf> {
    let output =
        cargo()?.args(["metadata", "--format-version", "1", "--filter-platform", WASM]).output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "miniquad")
        .and_then(|it| it["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("cargo metadata does not list miniquad")?).with_file_name(""))
}
