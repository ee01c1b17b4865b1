AllCops:
  NewCops: disable
  SuggestExtensions: false
  TargetRubyVersion: 3.1

# A migration or a scenario is a flat list of steps, and its name says what it is.
Metrics:
  Enabled: false
Style/Documentation:
  Enabled: false
