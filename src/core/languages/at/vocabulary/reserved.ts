const RESERVED_IN_0_2_5 = `
  AgentStart AgentStop ConfigChange Error InstructionsLoaded Notification PermissionRequest PostToolUse
  PostToolUseFailure PreCompact PreToolUse SessionEnd SessionStart Stop SubagentStart SubagentStop TaskCompleted
  TeammateIdle ToolUse UserPromptSubmit WorktreeCreate WorktreeRemove action advisory after agent agent-count agents
  all all-done allow allowed-tools anthropic-current any api-key append-only args argument array artifact artifacts as
  ask audit-log augment auth auto autonomous awssm azurekv backend backend-config background backoff base-url bash
  batch batch-count batch-size before behavior bi-temporal blackboard blocking blueprints bounce-back branch budget
  bypass cache-hit-action cache-hit-threshold capture channel checkpoint checks chroma chunk-size chunking
  circuit-breaker collection command commands compensates completions config confirm conflicts connection consensus
  consolidation consumes context contradiction cooldown cosine cost cron csv custom datadog debate debug
  decay-half-life decision default defaults delegation deny depends-on depth description detect
  disable-model-invocation disallowed-tools diversity doc-count docker domain domains dot-product durable embedding
  enabled endpoint entity entry env environments episodic error error-handler euclidean event event-driven every
  every-node exit explicit exponential exporter extensions external external-docs extraction factors fail falkordb
  fallback-chain false fan-out files fixed flow fork format fragment from gate gates gcpsm generates git global graph
  group haiku halt handles high hook hooks http human human-gate hybrid import importance-weight include index info
  ingestion inherit inline input-schema interactive interface interfaces interval invocation isolation jitter job join
  json json-schema jsonl keyword kind kuzu lancedb lang langsmith level library lifecycle linear llm load-when local
  log-level low manual market-routing matcher max max-history max-interval max-rounds max-tokens max-turns mcp-servers
  medium members memory meta metering metrics min mode model neo4j network-only node non-retryable none none-failed
  not observability of off omit on on-error on-fail op optional opus orchestrator orchestrator-worker org otlp
  output-format output-schema outputs overlap overwrite paragraph parallel params pass pass-through path per
  permissions pgvector phase pinecone pipeline plan plan-gap port postgres preserve pricing procedural produces
  project prompt prompts protocol providers python qdrant race random rate-limit reads recency-weight recursive redis
  references reflection regex replay report rerank resolve retention retrieval retry role roles round-robin routing
  run s3 sample-rate sandbox scale schedule schema schemas scope scoring script search secret seed semantic
  semantic-weight sensitive sentence sequential-rebase service session settings sha256 short-circuit skill skills skip
  soft sonnet source source-count spans speaker-selection sqlite sqlite-vec sse ssm stdio stdout stop store strategy
  strict structure subagent supervised supervisor temperature termination text thinking thinking-budget threshold
  ticket timeout token-volume tokens-in tokens-out tolerance tool tool-args tool-results tools top-k top-p topology
  track triggers true ttl type unrestricted url use user user-invocable vault vector version wait wall-time warn
  webhook weight when window with workspace worktree writes`;

const RESERVED_LATER = `
  ask-reads brain color custodian-of does glossary icon max-cost max-lines max-subagents never-reads obsidian readers
  rule rules secrets sources threat-model`;

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** The words that only compilers after 0.2.5 refuse as the name of a node. */
export const LATER_RESERVED_WORDS: ReadonlySet<string> = new Set(wordsOf(RESERVED_LATER));

/** The words that some compiler refuses as the name of a node. Case matters. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(wordsOf(RESERVED_IN_0_2_5 + RESERVED_LATER));
