export const REVIEW_AT = `# Drafts are reviewed until they pass.
topology letters : [pipeline] {
  meta {
    version: "1.0.0"  # bump on release
  }

  roles {
    review: "You are a strict editor"
  }

  schemas {
    schema verdict {
      outcome: accept | revise
      score: number
    }
  }

  # The first try.
  agent draft {
    model: sonnet
    retry: 2
    prompt {
      Write the letter.
    }
  }

  agent review {
    model: opus  # worth it
    outputs: verdict
    prompt {
      Judge the letter.
    }
  }

  agent send {
    model: haiku
  }

  flow {
    draft -> review  # always
    review -> draft [when review.outcome == revise, max 3]
    review -> send [when review.outcome == accept]
  }
}
`;

export const ORDER_JSON = `// Orders are packed, then logged.
{
  entrypoint: 'Pack order',
  steps: [
    {
      name: 'Pack order', // by hand
      value_schema: { type: 'object', required: ['id'], properties: { id: { type: 'string', pattern: '^O-' } } },
      action: { kind: 'Pool', instructions: { inline: 'Pack it.' } },
      options: { max_retries: 1 },
      next: ['Log'],
    },
    // The last step.
    {
      name: 'Log',
      action: { kind: 'Command', script: 'cat >> log; echo []' },
      next: [],
    },
  ],
}
`;
