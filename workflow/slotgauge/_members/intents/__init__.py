"""The members that give intents, one module each; `_members/members.yaml` lists them."""
