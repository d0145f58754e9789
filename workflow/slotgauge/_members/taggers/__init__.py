"""The members that find spans, one module each; `_members/members.yaml` lists them."""
