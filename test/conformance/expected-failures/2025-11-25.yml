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
  # Atrium declares no logging, which 2026-07-28 deprecates. It reports progress instead.
  - logging-set-level
  - tools-call-with-logging
  # Atrium never asks for the client's model: what it sends to a model goes through its own gateway.
  - tools-call-sampling
  # A subscription of 2025 needs a stream held by one process, and Atrium has no sticky sessions.
  - resources-subscribe
  - resources-unsubscribe
