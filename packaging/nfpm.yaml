# Read by scripts/package, which stages the files and sets the variables.
name: schwag
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: web
maintainer: ${MAINTAINER}
description: |
  feed aggregator and static site generator
  schwag turns an XBEL tree of subscriptions into a static site, with a page,
  feeds and an archive for every folder and every source.
depends:
  - libc6 (>= ${GLIBC})
  - libxslt1.1
recommends:
  - ca-certificates
contents:
  - { src: "${STAGE}/bin/schwag", dst: /usr/bin/schwag, expand: true }
  - { src: "${STAGE}/share/man/man1/schwag.1.gz", dst: /usr/share/man/man1/schwag.1.gz, expand: true }
  - { src: "${STAGE}/share/doc/schwag", dst: /usr/share/doc/schwag, type: tree, expand: true }
  - { src: "${STAGE}/share/bash-completion/completions/schwag", dst: /usr/share/bash-completion/completions/schwag, expand: true }
  - { src: "${STAGE}/share/zsh/site-functions/_schwag", dst: /usr/share/zsh/vendor-completions/_schwag, expand: true }
  - { src: "${STAGE}/share/fish/vendor_completions.d/schwag.fish", dst: /usr/share/fish/vendor_completions.d/schwag.fish, expand: true }
