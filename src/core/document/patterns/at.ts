// The patterns as DSL snippets, in the spelling that every compiler reads.

export const REVIEW_LOOP = `
agent writer {
  model: sonnet
  description: "Writes the draft, and revises it"
  output-schema {
    draft: string
  }
  prompt {
    Write the draft. If it came back with feedback, answer every point.
  }
}
agent reviewer {
  model: sonnet
  description: "Approves the draft or sends it back"
  outputs: {
    verdict: approve | revise
    rejections: 0 | 1 | 2 | 3
  }
  output-schema {
    feedback: string
  }
  prompt {
    Review the draft. Approve it, or say what must change.
    Count in rejections how often you have sent it back, this time included.
  }
}
human arbiter {
  description: "Decides on a draft that was rejected three times"
  on-timeout: halt
}
agent publisher {
  model: sonnet
  description: "Delivers the accepted draft"
  join: any
}
flow {
  writer -> reviewer
  reviewer -> writer [when reviewer.verdict == revise, max 2]
  reviewer -> publisher [when reviewer.verdict == approve]
  reviewer -> arbiter [when reviewer.rejections >= 3]
  arbiter -> publisher
}`;

const candidate = (name: string): string => `
agent ${name} {
  model: sonnet
  description: "Solves the task on its own"
  output-schema {
    answer: string
  }
}`;

export const PARALLEL_JUDGE = `
agent briefer {
  model: sonnet
  description: "States the task and what makes an answer good"
  output-schema {
    task: string
    criteria: array of string
  }
}
${['solver-a', 'solver-b', 'solver-c'].map(candidate).join('')}
agent judge {
  model: sonnet
  description: "Picks the best of the answers"
  join: all
  output-schema {
    answer: string
    reason: string
  }
  prompt {
    Compare the answers by the criteria. Give the best one, and say why it won.
  }
}
flow {
  briefer -> [solver-a, solver-b, solver-c]
  solver-a -> judge
  solver-b -> judge
  solver-c -> judge
}`;

export const ROUTER = `
agent classifier {
  model: sonnet
  description: "Decides who takes the request"
  outputs: {
    topic: question | problem | other
  }
  prompt {
    Read the request and name its topic. Do not answer it.
  }
}
agent answerer {
  model: sonnet
  description: "Answers a question"
}
agent troubleshooter {
  model: sonnet
  description: "Solves a problem"
}
agent generalist {
  model: sonnet
  description: "Takes what fits nowhere else"
}
flow {
  classifier -> answerer [when classifier.topic == question]
  classifier -> troubleshooter [when classifier.topic == problem]
  classifier -> generalist [when classifier.topic == other]
}`;

export const APPROVAL = `
agent proposer {
  model: sonnet
  description: "Plans the change without making it"
  output-schema {
    proposal: string
    risks: array of string
  }
}
human approver {
  description: "Reads the proposal. Nothing is done without a yes"
  timeout: 24h
  on-timeout: halt
}
agent executor {
  model: sonnet
  description: "Carries out the approved proposal"
}
flow {
  proposer -> approver
  approver -> executor
}`;

export const RETRY_FALLBACK = `
agent first-choice {
  model: sonnet
  description: "Does the job, in three tries at most"
  timeout: 5m
  retry: 2
  output-schema {
    result: string
  }
}
agent backup {
  model: sonnet
  description: "Does the job another way once every try has failed"
  output-schema {
    result: string
  }
}
agent finisher {
  model: sonnet
  description: "Goes on with the result of either"
  join: any
}
flow {
  first-choice -> finisher
  first-choice -x-> backup
  backup -> finisher
}`;
