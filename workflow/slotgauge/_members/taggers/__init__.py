"""The members of the committee, one module each; `_members/members.yaml` lists them."""
