# Publishes the static site. In a fork, enable Actions, and set Settings > Pages > Source to GitHub Actions.
# Saved requests in a folder called examples/ go into the menus.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install --constraint constraints.txt .
      - name: Build the site
        run: |
          if [ -d examples ]; then
            plystep site "$RUNNER_TEMP/site" --examples examples
          else
            plystep site "$RUNNER_TEMP/site"
          fi
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
      - id: deployment
        uses: actions/deploy-pages@v4
