# Publishes the browser version. In the repository's settings, set the source of Pages to
# "GitHub Actions". For online play, add a variable ROOM_SERVER with an https room server.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - id: pages
        uses: actions/configure-pages@v5
      - name: Write the site
        env:
          # Only the browser version needs to be optimised.
          CUBECADE_WEB: web
          ROOM_SERVER: ${{ vars.ROOM_SERVER }}
          SITE: ${{ steps.pages.outputs.base_url }}
        run: cargo run --locked -- site _site --public-url "$SITE" ${ROOM_SERVER:+--server "$ROOM_SERVER"}
      - uses: actions/upload-pages-artifact@v4

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
