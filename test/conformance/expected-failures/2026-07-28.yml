server:
  # Atrium's results are JSON with a text copy, and its prompts are text. It sends no other kind of content.
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # These read test:// addresses. Atrium's resources are all text, at atrium://, and test/e2e reads them.
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  # Atrium declares no completions.
  - completion-complete
  # Each of these needs a tool that asks for sampling or roots, which this revision deprecates. Atrium asks for
  # neither: what it sends to a model goes through its own gateway, and a client's folders are out of its reach.
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-multiple-input-requests
  - input-required-result-capability-check
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
