name: unfactor
description: Lists a pull request's refactorings in a comment, and uploads their slips as SARIF
inputs:
  token:
    description: A token that may comment on the pull request
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Build unfactor
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH/crates/unfactor"
    - name: Analyse the pull request
      shell: bash
      env:
        RANGE: ${{ github.event.pull_request.base.sha }}...${{ github.event.pull_request.head.sha }}
      run: |
        unfactor detect --format markdown "$RANGE" | tee "$RUNNER_TEMP/unfactor.md" >> "$GITHUB_STEP_SUMMARY"
        unfactor check --format sarif --fail-on never "$RANGE" > "$RUNNER_TEMP/unfactor.sarif"
    - name: Post the refactorings
      if: github.event.pull_request.head.repo.full_name == github.repository
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
      # A comment holds 65,536 characters at most.
      run: head -c 65000 "$RUNNER_TEMP/unfactor.md" | gh pr comment "$NUMBER" --edit-last --create-if-none --body-file -
    - name: Upload the findings
      uses: github/codeql-action/upload-sarif@v3
      with:
        sarif_file: ${{ runner.temp }}/unfactor.sarif
        category: unfactor
