# A GitHub workflow for a repository that holds a pool's policy: it fails a pull request that
# changes a match, or makes the cycle do more work. Copy it to .github/workflows/, and set `env`.
name: Matchmaking gate
on: pull_request
permissions:
  contents: read
env:
  HAGGLE: haggle # a checkout of haggle in this repository, such as a submodule
  SNAPSHOT: snapshot # from `haggle snapshot --anonymize`
  POLICY: pool.conf
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - name: Build haggle-bench
        run: |
          "$HAGGLE/tools/install-dependencies" bench
          meson setup "$RUNNER_TEMP/build" "$HAGGLE" -Dbench=enabled -Dtests=disabled
          ninja -C "$RUNNER_TEMP/build" bench/haggle-bench
          echo "$RUNNER_TEMP/build/bench" >>"$GITHUB_PATH"
      - name: Run both policies on the same ads
        run: |
          haggle-bench run "$SNAPSHOT" --config "base/$POLICY" --out old.json
          haggle-bench run "$SNAPSHOT" --config "$POLICY" --out new.json
      - name: Compare
        shell: bash
        run: haggle-bench compare old.json new.json --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
