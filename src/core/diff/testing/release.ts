// One rename, one added Bash, one gate bypass and one reworded prompt, with all blocks reordered.

export const RELEASE_BEFORE = `topology release : [pipeline] {
  meta {
    version: "1.0.0"
    description: "Write and publish release notes"
  }

  roles {
    collector: "Gathers the merged changes"
  }

  agent collector {
    model: haiku
    tools: [Read, Grep]
    outputs {
      size: small | large
    }
    prompt {
      List the changes that were merged since the last tag.
    }
  }

  agent writer {
    model: sonnet
    tools: [Read, Write]
    prompt {
      Write release notes from the list.
    }
  }

  agent editor {
    model: opus
    tools: [Read]
    outputs {
      verdict: approve | revise
    }
    prompt {
      Check the notes for wrong claims and unclear wording.
      Approve them, or list what must change.
    }
  }

  agent publisher {
    model: haiku
    tools: [Read, Write]
    prompt {
      Add the approved notes to the changelog.
    }
  }

  gates {
    gate links {
      after: editor
      before: publisher
      run: "scripts/check-links.sh"
    }
  }

  flow {
    collector -> writer -> editor
    editor -> writer [when editor.verdict == revise, max 3]
    editor -> publisher [when editor.verdict == approve]
  }
}
`;

export const RELEASE_AFTER = `topology release : [pipeline] {
  gates {
    gate links {
      run: "scripts/check-links.sh"
      before: publisher
      after: editor
    }
  }

  flow {
    editor -> publisher [when editor.verdict == approve]
    editor -> writer [when editor.verdict == revise, max 3]
    writer -> editor
    gatherer -> writer
    gatherer -> publisher [when gatherer.size == small]
  }

  agent publisher {
    tools: [Write, Read]
    model: haiku
    prompt {
      Add the approved notes
      to the changelog.
    }
  }

  # The second pair of eyes.
  agent editor {
    model: opus
    tools: [Read]
    prompt {
      Check the notes for unsupported claims and unclear wording.
      Approve them, or list what must change.
    }
    outputs {
      verdict: revise | approve
    }
  }

  agent writer {
    model: sonnet
    tools: [Read, Write, Bash]
    prompt {
      Write release notes from the list.
    }
  }

  agent gatherer {
    model: haiku
    tools: [Read, Grep]
    outputs {
      size: small | large
    }
    prompt {
      List the changes that were merged since the last tag.
    }
  }

  roles {
    gatherer: "Gathers the merged changes"
  }

  meta {
    description: "Write and publish release notes"
    version: "1.0.0"
  }
}
`;
