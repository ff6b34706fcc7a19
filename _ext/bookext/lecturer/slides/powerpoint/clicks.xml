{# PowerPoint's "Appear" effect. `clicks` lists the shapes that each click shows. #}
{% macro start(delay) %}<p:stCondLst><p:cond delay="{{ delay }}"/></p:stCondLst>{% endmacro %}
<p:timing xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main">
  <p:tnLst><p:par><p:cTn id="{{ serial() }}" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>
    <p:seq concurrent="1" nextAc="seek">
      <p:cTn id="{{ serial() }}" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
        {% for shapes in clicks %}
        <p:par><p:cTn id="{{ serial() }}" fill="hold">{{ start("indefinite") }}<p:childTnLst>
          <p:par><p:cTn id="{{ serial() }}" fill="hold">{{ start(0) }}<p:childTnLst>
            {% for shape in shapes %}
            <p:par>
              <p:cTn id="{{ serial() }}" presetID="1" presetClass="entr" presetSubtype="0" fill="hold"
                     {% if shape.has_text_frame %}grpId="0"{% endif %}
                     nodeType="{{ 'clickEffect' if loop.first else 'withEffect' }}">
                {{ start(0) }}
                <p:childTnLst><p:set>
                  <p:cBhvr>
                    <p:cTn id="{{ serial() }}" dur="1" fill="hold">{{ start(0) }}</p:cTn>
                    <p:tgtEl><p:spTgt spid="{{ shape.shape_id }}"/></p:tgtEl>
                    <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
                  </p:cBhvr>
                  <p:to><p:strVal val="visible"/></p:to>
                </p:set></p:childTnLst>
              </p:cTn>
            </p:par>
            {% endfor %}
          </p:childTnLst></p:cTn></p:par>
        </p:childTnLst></p:cTn></p:par>
        {% endfor %}
      </p:childTnLst></p:cTn>
      <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
      <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
    </p:seq>
  </p:childTnLst></p:cTn></p:par></p:tnLst>
  {% set texts = clicks | sum(start=[]) | selectattr("has_text_frame") | list %}
  {% if texts %}
  <p:bldLst>{% for shape in texts %}<p:bldP spid="{{ shape.shape_id }}" grpId="0" animBg="1"/>{% endfor %}</p:bldLst>
  {% endif %}
</p:timing>
